import type { Address, Hex } from 'viem'
import { keccak } from '../crypto/hash.ts'
import type { Award, Ballot, Bid, Close, Consent, Network, Receipt, Terms } from './types.ts'

type Value = Hex | bigint | number

const fields = {
  Terms:
    'address poster,bytes32 salt,address token,uint96 budget,uint40 deadline,uint32 graceSeconds,address planner,' +
    'address[] critics,uint96 priceCap,uint8 maxTasks,uint8 maxAwards,uint16 plannerBps,uint16 criticsBps,' +
    'uint16 synthesizerBps,bytes32 details',
  Bid: 'bytes32 bounty,uint8 task,uint16 claims,address worker,address payee,uint96 price,bytes32 details',
  Award: 'bytes32 bid,uint8 index,address payee,bytes32 details',
  Ballot: 'bytes32 award,uint8 attempt,bytes32 work,uint16 count,uint256 yes,uint256 no,address payee,bytes32 details',
  Close: 'bytes32 bounty,bytes32 receipts,bytes32 details',
  Consent: 'bytes32 close,bytes32 details',
  Statement: 'bytes32 bounty,bytes32 details',
}

const domain = { name: 'Scholar Swarm', version: '1' }

const hashText = (text: string) => keccak(new TextEncoder().encode(text))

/** Hashes values as `keccak256(abi.encode(...))` does, after an optional prefix of hex digits. */
function hashWords(values: readonly Value[], prefix = ''): Hex {
  let digits = prefix
  for (const value of values) {
    digits += (typeof value === 'string' ? value.slice(2) : value.toString(16)).padStart(64, '0')
  }
  if (digits.length !== prefix.length + values.length * 64 || /[^0-9a-f]/i.test(digits)) {
    throw new RangeError(`Only whole numbers and hex of up to 32 bytes can be hashed, not: ${values.join(', ')}`)
  }
  const bytes = new Uint8Array(digits.length / 2)
  const nibble = (at: number) => (digits.charCodeAt(at) & 15) + (digits.charCodeAt(at) >> 6) * 9
  for (let i = 0; i < bytes.length; i++) bytes[i] = nibble(2 * i) * 16 + nibble(2 * i + 1)
  return keccak(bytes)
}

// A process nearly always works on one network, so remembering the last is enough.
let last: (Network & { separator: Hex }) | undefined

function domainSeparator({ chainId, factory }: Network): Hex {
  if (last?.chainId !== chainId || last.factory !== factory) {
    const type = hashText('EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)')
    const separator = hashWords([type, hashText(domain.name), hashText(domain.version), chainId, factory])
    last = { chainId, factory, separator }
  }
  return last.separator
}

function members(struct: keyof typeof fields) {
  return fields[struct].split(',').map((field) => {
    const [type = '', name = ''] = field.split(' ')
    return { name, type }
  })
}

function digester<Struct extends Record<string, Value | readonly Address[]>>(struct: keyof typeof fields) {
  const typeHash = hashText(`${struct}(${fields[struct]})`)
  const names = members(struct).map(({ name }) => name as keyof Struct)
  return (network: Network, message: Struct): Hex => {
    const values = names.map((name) => {
      const value = message[name] as Value | readonly Address[]
      return typeof value === 'object' ? hashWords(value) : value
    })
    return hashWords([domainSeparator(network), hashWords([typeHash, ...values])], '1901')
  }
}

export const bountyId = digester<Terms>('Terms')
export const bidDigest = digester<Bid>('Bid')
export const awardDigest = digester<Award>('Award')
export const ballotDigest = digester<Ballot>('Ballot')
export const closeDigest = digester<Close>('Close')
export const consentDigest = digester<Consent>('Consent')
/** For every message that the contracts never see. */
export const statementDigest = digester<{ bounty: Hex; details: Hex }>('Statement')

/** A struct as `eth_signTypedData_v4` takes it, for signers that want to show what they sign. */
export function typedData<Message>(network: Network, primaryType: keyof typeof fields, message: Message) {
  return {
    domain: { ...domain, chainId: network.chainId, verifyingContract: network.factory },
    types: { [primaryType]: members(primaryType) },
    primaryType,
    message,
  }
}

/** A hash chain over every award, review and ballot, in order. It covers all of a receipt but its signatures. */
export function hashReceipts(network: Network, bounty: Hex, receipts: readonly Receipt[]): Hex {
  let chain = bounty
  for (const receipt of receipts) {
    const award = awardDigest(network, { ...receipt.award, bid: bidDigest(network, { ...receipt.bid, bounty }) })
    // The three kinds of link differ in length, so none can pass for another.
    chain = hashWords([chain, award])
    for (const { attempt, work, count, votes } of receipt.reviews) {
      chain = hashWords([chain, attempt, work, count])
      for (const vote of votes) {
        chain = hashWords([chain, vote.critic, ballotDigest(network, { ...vote, award, attempt, work, count })])
      }
    }
  }
  return chain
}
