import { SwarmError } from '@scholar-swarm/sdk'

/** The chain could not be reached, or refused. `name` is `Chain.` and the kind, such as `Chain.AlreadyClosed`. */
export class ChainError extends SwarmError {
  override readonly name: string

  constructor(kind: string, message: string, options: { fix: string; cause?: unknown }) {
    super(message, options)
    this.name = `Chain.${kind}`
  }
}

export const outdatedNetwork = () =>
  new ChainError('Outdated', "This network's contracts are of version 1, in which nothing new is posted.", {
    fix: 'Its host upgrades, and runs deploy or devnet again. Then join with the new invitation: scholar-swarm init --join INVITATION',
  })
