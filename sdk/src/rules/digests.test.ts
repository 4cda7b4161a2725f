import * as fc from 'fast-check'
import { bytesToHex, hashTypedData } from 'viem'
import { expect, test } from 'vitest'
import * as digests from './digests.ts'

const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length }).map((value) => bytesToHex(value))

function valueOfType(type) {
  if (type === 'address[]') return fc.array(bytes(20))
  if (!type.startsWith('uint')) return bytes(type === 'address' ? 20 : 32)
  const bits = BigInt(type.slice(4))
  return fc.bigInt(0n, 2n ** bits - 1n).map((value) => (bits <= 48n ? Number(value) : value))
}

const structs = Object.entries({
  Terms: digests.bountyId,
  Bid: digests.bidDigest,
  Award: digests.awardDigest,
  Ballot: digests.ballotDigest,
  Close: digests.closeDigest,
  Consent: digests.consentDigest,
  Statement: digests.statementDigest,
})

test.for(structs)("the digest of %s is viem's", ([struct, digest]) => {
  const fields = digests.typedData({}, struct, {}).types[struct]
  const messages = fc.record(Object.fromEntries(fields.map(({ name, type }) => [name, valueOfType(type)])))
  const networks = fc.record({ chainId: fc.integer({ min: 1 }), factory: bytes(20) })
  fc.assert(
    fc.property(networks, messages, (network, message) => {
      expect(digest(network, message)).toBe(hashTypedData(digests.typedData(network, struct, message)))
    }),
    { numRuns: 25 },
  )
})

test.for([-1, 1.5, '0xzz', `0x${'1'.repeat(66)}`])('%s cannot be hashed', (details) => {
  const network = { chainId: 1, factory: `0x${'1'.repeat(40)}` }
  expect(() => digests.statementDigest(network, { bounty: '0x01', details })).toThrow(RangeError)
})
