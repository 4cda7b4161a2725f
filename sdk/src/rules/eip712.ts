// EIP-712 by hand, because a bounty takes thousands of digests. Every contract has the same domain but for its address.
import type { Address, Hex } from 'viem'
import { keccak } from '../crypto/hash.ts'

type Value = Hex | bigint | number

/** A struct's fields. Those of type `bytes`, and structs within it, are given by their hashes. */
export type Words = Record<string, Value | readonly Address[]>

export const domain = { name: 'Scholar Swarm', version: '1' }

const hashText = (text: string) => keccak(new TextEncoder().encode(text))

/** Hashes values as `keccak256(abi.encode(...))` does, after an optional prefix of hex digits. */
export function hashWords(values: readonly Value[], prefix = ''): Hex {
  let digits = prefix
  for (const value of values) {
    digits += (typeof value === 'string' ? value.slice(2) : value.toString(16)).padStart(64, '0')
  }
  if (digits.length !== prefix.length + values.length * 64 || /[^0-9a-f]/i.test(digits)) {
    throw new RangeError(`Only whole numbers and hex of up to 32 bytes can be hashed, not: ${values.join(', ')}`)
  }
  return keccak(Buffer.from(digits, 'hex'))
}

// A process nearly always works on one network, so a few separators are enough to remember.
const separators = new Map<string, Hex>()

function domainSeparator(chainId: number, contract: Address): Hex {
  const key = `${chainId} ${contract}`
  let separator = separators.get(key)
  if (!separator) {
    const type = hashText('EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)')
    separator = hashWords([type, hashText(domain.name), hashText(domain.version), chainId, contract])
    if (separators.size >= 16) separators.clear()
    separators.set(key, separator)
  }
  return separator
}

/** What is signed, for a struct's hash and one contract. */
export function digestOf(chainId: number, contract: Address, structHash: Hex): Hex {
  return hashWords([domainSeparator(chainId, contract), structHash], '1901')
}

export function membersOf(fields: string) {
  return fields.split(',').map((field) => {
    const [type = '', name = ''] = field.split(' ')
    return { name, type }
  })
}

/** Gives `hashStruct` for one type. `referenced` spells out the types of the structs within it. */
export function structHasher<Struct extends Words>(name: string, fields: string, referenced = '') {
  const typeHash = hashText(`${name}(${fields})${referenced}`)
  const names = membersOf(fields).map((member) => member.name)
  return (struct: Struct): Hex => {
    const values = names.map((field) => {
      const value = struct[field] as Words[string]
      return typeof value === 'object' ? hashWords(value) : value
    })
    return hashWords([typeHash, ...values])
  }
}
