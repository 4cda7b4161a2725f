import { SwarmError } from '@scholar-swarm/sdk'

/** A file's bytes cannot be turned into text. The message reads on from the file's name. */
export class UnreadableError extends SwarmError {
  override readonly name = 'Source.UnreadableError'
  /** The cause may lie with the machine and not the file, so the next run tries again. */
  readonly isTransient: boolean

  constructor(message: string, fix: string, { isTransient = false } = {}) {
    super(message, { fix })
    this.isTransient = isTransient
  }
}

export const encryptedError = () => new UnreadableError('It is encrypted.', 'Save a copy without the password.')
