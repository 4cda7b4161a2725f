/**
 * The base of every error that is meant for a person: it says what happened and what to do next.
 * `name` is stable, so scripts and the troubleshooting guide can rely on it.
 */
export class SwarmError extends Error {
  override readonly name: string = 'SwarmError'
  readonly fix: string

  constructor(message: string, { fix, cause }: { fix: string; cause?: unknown }) {
    super(message, { cause })
    this.fix = fix
  }
}

/** What the user gave cannot be used, and nothing was escrowed. The command line exits with 2. */
export class InputError extends SwarmError {
  override readonly name: string = 'InputError'
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
