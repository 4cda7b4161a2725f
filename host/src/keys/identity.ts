import type { Hex } from 'viem'

/** A node's wallet key, and the seed of its peer id. */
export type Identity = { privateKey: Hex; seed: Hex }
