import type { z } from 'zod';
import { SwarmError } from './../errors.js';
type Call = {
    signal: AbortSignal;
};
/** The most bytes in one request or reply. */
export declare const maxFrameBytes: number;
/** The most bytes in one announcement. */
export declare const maxAnnouncementBytes: number;
/** A node's place on a mesh. Both parts are opaque: `routes` are hints on how to reach `id`. */
export type Peer = {
    id: string;
    routes: string[];
};
/** `from` is the caller's peer id, as the transport authenticated it. */
export type Handler = (body: Uint8Array, from: string) => Promise<Uint8Array>;
/** `from` is the peer id of the announcement's author. Returns whether it is worth passing on. */
export type Listener = (body: Uint8Array, from: string) => boolean;
/** Announcements to everyone else who listens on a topic. Any of them may be lost. */
export interface Gossip {
    announce(topic: string, body: Uint8Array): Promise<void>;
    listen(topic: string, listener: Listener): void;
}
/** Encrypted, authenticated, unary requests between nodes. A request that failed may still have run. */
export interface Mesh {
    self(): Peer;
    request(to: Peer, service: string, body: Uint8Array, call: Call): Promise<Uint8Array>;
    handle(service: string, handler: Handler): void;
    /** Absent where the transport has no broadcast. Nodes then keep their rosters fresh by asking. */
    gossip?: Gossip;
    /** Calls back when `self()` has changed, as when a relay has given this node a slot. */
    onRoutes?(listener: () => void): void;
    /** Safe to repeat. */
    stop(): Promise<void>;
}
type Meta = Record<string, unknown>;
/** `meta` is the request's `_meta` in MCP, and `onMeta` takes the result's. Payments and receipts travel there. */
export type ToolCall = Call & {
    meta?: Meta;
    onMeta?(meta: Meta): void;
};
/** A tool's refusal in a form that a program can act on, such as a demand for payment. `details` reach the caller. */
export declare class ToolRefusalError extends SwarmError {
    readonly name = "Mesh.ToolRefusalError";
    readonly details: Meta;
    constructor(details: Meta);
}
/** The caller has spent all that it may on this bounty's searches. */
export declare class BudgetSpentError extends SwarmError {
    readonly name = "Payment.BudgetSpentError";
    constructor();
}
export type Tool = {
    name: string;
    description: string;
    input: z.ZodObject;
    /** The message of a `SwarmError` reaches the caller. That of any other error does not, as it may hold a secret. */
    run(input: unknown, from: string, call: ToolCall): Promise<Record<string, unknown>>;
};
/** MCP tools, served and called over a mesh. */
export interface ToolChannel {
    serve(tools: readonly Tool[]): void;
    call(to: Peer, name: string, input: Record<string, unknown>, call: ToolCall): Promise<unknown>;
}
export {};
