import type { z } from 'zod'
import { SwarmError } from '../errors.ts'
import type { Attestation, Attested } from '../protocol/attestation.ts'
import type { engineSchema } from '../protocol/fields.ts'

export type Engine = z.infer<typeof engineSchema>

type Call = { signal: AbortSignal }

export type ChatRequest = {
  system: string
  user: string
  maxTokens: number
  /** The JSON Schema of the wanted reply. Servers that can enforce it are asked to. */
  schema?: Record<string, unknown>
}

export type ChatReply = {
  /** The reply without any thinking that the model wrote before it. */
  text: string
  /** The model ran out of tokens, or the stream broke off. */
  cutOff: boolean
  /** `costUsd` is present when the endpoint's prices are known. */
  usage: { inputTokens: number; outputTokens: number; costUsd?: number }
  /** Present when the provider signs its replies. The node keeps it with the work. */
  attestation?: Attestation
}

export interface ChatModel {
  readonly id: string
  /** The strictest terms that its replies can meet. */
  readonly attests?: Attested
  /** How many tokens prompt and reply may take together. It shrinks when the server reports a smaller window. */
  readonly contextTokens: number
  /** Throws `ContextOverflowError` when the request does not fit. */
  complete(request: ChatRequest, call: Call): Promise<ChatReply>
}

/** A request did not fit the model's window. One that keeps within `contextTokens` may be tried. */
export class ContextOverflowError extends SwarmError {
  override readonly name = 'Models.ContextOverflowError'
  constructor(model: string, contextTokens: number) {
    super(`The request does not fit the context of ${model}, which is about ${contextTokens} tokens.`, {
      fix: 'Start the server with a larger context, or choose another model.',
    })
  }
}

/** On the high side for any tokenizer: English takes about four bytes a token, and figures and other scripts fewer. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 3.2)
}

/** Scores how well each text answers a query, from 0 to 1. Meant for shortlists. */
export interface Ranker {
  readonly id: string
  rank(query: string, texts: readonly string[], call: Call): Promise<number[]>
}

/** `start` and `end` are offsets into the text, and `score` runs from 0 to 1. */
export type AnswerSpan = { text: string; start: number; end: number; score: number }

/** Finds the words that answer a question in each text, or `undefined` where it sees no answer. */
export interface Answerer {
  readonly id: string
  answer(question: string, texts: readonly string[], call: Call): Promise<(AnswerSpan | undefined)[]>
}

/** Probabilities. What they leave is that the premise does not say. A model with two classes never contradicts. */
export type Entailment = { supports: number; contradicts: number }

/** Tests whether each premise supports its claim. */
export interface Checker {
  readonly id: string
  check(pairs: readonly { premise: string; claim: string }[], call: Call): Promise<Entailment[]>
}

/** What a node has. With `chat` its engine is `llm`; with any of the others, `local`; with none, `lexical`. */
export type Models = { chat?: ChatModel; ranker?: Ranker; answerer?: Answerer; checker?: Checker }

export function engineOf(models: Models): Engine {
  if (models.chat) return 'llm'
  return models.ranker || models.answerer || models.checker ? 'local' : 'lexical'
}
