/**
 * The base of every error that is meant for a person: it says what happened and what to do next.
 * `name` is stable, so scripts and the troubleshooting guide can rely on it.
 */
export declare class SwarmError extends Error {
    readonly name: string;
    readonly fix: string;
    constructor(message: string, { fix, cause }: {
        fix: string;
        cause?: unknown;
    });
}
/** What the user gave cannot be used, and nothing was escrowed. The command line exits with 2. */
export declare class InputError extends SwarmError {
    readonly name: string;
}
/** The message of anything that was thrown. */
export declare function messageOf(error: unknown): string;
