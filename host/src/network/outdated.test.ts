import { expect, test } from 'vitest'
import { PeerRefusedError } from '../../../sdk/src/runtime/wire.ts'
import { explainRefusal } from './outdated.ts'

test.each([
  [1, new PeerRefusedError('Not this network.'), 'contracts are of version 1'],
  [2, new PeerRefusedError('Not this network.'), 'Not this network.'],
  [1, new Error('No relay answered.'), 'No relay answered.'],
])('only a refusal is put down to outdated contracts (%#)', (version, error, said) => {
  expect(() => explainRefusal({ deployment: { version } }, error)).toThrow(said)
})
