import type { z } from 'zod';
import { SwarmError } from './../errors.js';
import type { Attestation, Attested } from './../protocol/attestation.js';
import type { engineSchema } from './../protocol/fields.js';
export type Engine = z.infer<typeof engineSchema>;
type Call = {
    signal: AbortSignal;
};
/** Something that a model may ask for. `parameters` is the JSON Schema of an object. */
export type ChatTool = {
    name: string;
    description: string;
    parameters: Record<string, unknown>;
};
/**
 * `arguments` is JSON as the model wrote it, so it may be malformed. `echo` is what some servers want back with the
 * call, so pass calls on whole.
 */
export type ChatCall = {
    id: string;
    name: string;
    arguments: string;
    echo?: unknown;
};
/** An earlier reply, or the result of one of its calls. Each call needs its result before the next reply. */
export type ChatTurn = {
    role: 'assistant';
    text: string;
    calls: readonly ChatCall[];
} | {
    role: 'tool';
    id: string;
    text: string;
};
export type ChatRequest = {
    system: string;
    user: string;
    maxTokens: number;
    /** The JSON Schema of the wanted reply. Servers that can enforce it are asked to. */
    schema?: Record<string, unknown>;
    /** Only for a model that `callsTools`. With any, `schema` is not sent, since few servers take both. */
    tools?: readonly ChatTool[];
    /** What followed `user`. Only for a model that `callsTools`. */
    turns?: readonly ChatTurn[];
};
export type ChatReply = {
    /** The reply without any thinking that the model wrote before it. */
    text: string;
    /** The tools that the model asks for. Absent when there are none. */
    calls?: ChatCall[];
    /** The model ran out of tokens, or the stream broke off. */
    cutOff: boolean;
    /** `costUsd` is present when the endpoint's prices are known. */
    usage: {
        inputTokens: number;
        outputTokens: number;
        costUsd?: number;
    };
    /** Present when the provider signs its replies. The node keeps it with the work. */
    attestation?: Attestation;
};
export interface ChatModel {
    readonly id: string;
    /** The strictest terms that its replies can meet. */
    readonly attests?: Attested;
    /** How many tokens prompt and reply may take together. It shrinks when the server reports a smaller window. */
    readonly contextTokens: number;
    /** Whether requests may have `tools` and `turns`. It turns false when the server refuses them. */
    readonly callsTools?: boolean;
    /** Throws `ContextOverflowError` when the request does not fit, and `ToolsRefusedError` when its tools are refused. */
    complete(request: ChatRequest, call: Call): Promise<ChatReply>;
}
/** The same model, with its calls made through `complete`. What the model learns of its server still shows. */
export declare function wrapChat(chat: ChatModel, complete: ChatModel['complete']): ChatModel;
/** The provider's content filter refused the request or held the reply back. It says nothing about the model. */
export declare class ReplyWithheldError extends SwarmError {
    readonly name = "Models.ReplyWithheldError";
    constructor(model: string);
}
/** The server takes no tools. The same model may be asked for plain JSON instead. */
export declare class ToolsRefusedError extends SwarmError {
    readonly name = "Models.ToolsRefusedError";
    constructor(model: string);
}
/** A request did not fit the model's window. One that keeps within `contextTokens` may be tried. */
export declare class ContextOverflowError extends SwarmError {
    readonly name = "Models.ContextOverflowError";
    constructor(model: string, contextTokens: number);
}
/** On the high side for any tokenizer: English takes about four bytes a token, and figures and other scripts fewer. */
export declare function estimateTokens(text: string): number;
/** All that a request makes the model read, estimated as `estimateTokens` does. */
export declare function promptTokens({ system, user, tools, turns }: Omit<ChatRequest, 'maxTokens'>): number;
/** Scores how well each text answers a query, from 0 to 1. Meant for shortlists. */
export interface Ranker {
    readonly id: string;
    rank(query: string, texts: readonly string[], call: Call): Promise<number[]>;
    /** Its counterpart for languages other than English, fetched when first asked for. `undefined` if it cannot be had. */
    multilingual?(): Promise<Ranker | undefined>;
}
/** `start` and `end` are offsets into the text, and `score` runs from 0 to 1. */
export type AnswerSpan = {
    text: string;
    start: number;
    end: number;
    score: number;
};
/** Finds the words that answer a question in each text, or `undefined` where it sees no answer. */
export interface Answerer {
    readonly id: string;
    answer(question: string, texts: readonly string[], call: Call): Promise<(AnswerSpan | undefined)[]>;
}
/** Probabilities. What they leave is that the premise does not say. A model with two classes never contradicts. */
export type Entailment = {
    supports: number;
    contradicts: number;
};
/** Tests whether each premise supports its claim. */
export interface Checker {
    readonly id: string;
    check(pairs: readonly {
        premise: string;
        claim: string;
    }[], call: Call): Promise<Entailment[]>;
    /** As a ranker's. */
    multilingual?(): Promise<Checker | undefined>;
}
/** What a node has. With `chat` its engine is `llm`; with any of the others, `local`; with none, `lexical`. */
export type Models = {
    chat?: ChatModel;
    ranker?: Ranker;
    answerer?: Answerer;
    checker?: Checker;
};
export declare function engineOf(models: Models): Engine;
export {};
