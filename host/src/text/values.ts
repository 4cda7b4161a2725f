import { InputError, lowerHex, type Token } from '@scholar-swarm/sdk'
import { type Address, formatUnits, isAddress, parseUnits, zeroAddress } from 'viem'

type Unit = Omit<Token, 'address'>

export function parseTokens(flag: string, value: string, { decimals }: Unit): bigint {
  const fraction = /^(?=\.?\d)\d*(?:\.(\d*))?$/.exec(value.trim())
  if (!fraction || (fraction[1]?.replace(/0+$/, '').length ?? 0) > decimals) {
    throw new InputError(`${flag} ${value} is not an amount of tokens.`, {
      fix: `Give a number such as 50 or 2.5, with at most ${decimals} decimals.`,
    })
  }
  return parseUnits(value.trim(), decimals)
}

/** Exact, with at least two decimals. */
export function formatTokens(amount: bigint | string, { decimals }: Unit): string {
  const [whole, fraction = ''] = formatUnits(BigInt(amount), decimals).split('.')
  return `${whole}.${fraction.padEnd(2, '0')}`
}

export const formatMoney = (amount: bigint | string, token: Unit) => `${formatTokens(amount, token)} ${token.symbol}`

const secondsIn: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 }

export function parseSeconds(flag: string, value: string): number {
  if (!/^(\d+(\.\d+)?[smhd])+$/.test(value)) {
    throw new InputError(`${flag} ${value} is not a length of time.`, {
      fix: 'Give a number and its unit, such as 90s, 30m, 2h, 1h30m or 7d.',
    })
  }
  return [...value.matchAll(/([\d.]+)([smhd])/g)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (secondsIn[unit] ?? 0),
    0,
  )
}

/** In lower case. An address in mixed case must pass its checksum. */
export function parseAddress(flag: string, value: string): Address {
  const text = value.trim()
  if (text === zeroAddress)
    throw new InputError(`What follows ${flag} is the zero address, which nobody owns.`, { fix: 'Give another.' })
  if (isAddress(text)) return lowerHex(text)
  // What was given in its place might be a private key, so it is not repeated.
  throw new InputError(`What follows ${flag} is not an address.`, {
    fix: 'Give 0x and 40 hexadecimal digits, and check their case.',
  })
}

export function shortId(hex: string): string {
  return hex.slice(0, 10)
}
