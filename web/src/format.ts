import type { ApiBounty, ApiSwarm } from '@scholar-swarm/sdk/api'

type Token = ApiSwarm['token']

/** Exact. */
export function toTokens(amount: string | bigint, { decimals }: Token): string {
  const digits = `${amount}`.padStart(decimals + 1, '0')
  const point = digits.length - decimals
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '')
}

/** `undefined` if it is not an amount of this token. A comma is refused, since 1,000 could mean two things. */
export function toUnits(text: string, { decimals }: Token): bigint | undefined {
  const [match, whole = '', fraction = ''] = /^(?=\.?\d)(\d{0,20})(?:\.(\d*))?$/.exec(text.trim()) ?? []
  return match && fraction.length <= decimals ? BigInt(whole + fraction.padEnd(decimals, '0')) : undefined
}

/** Two decimals, or more for a small amount. The rest is cut, so that a refund of 49.996 does not pass for the whole 50. */
export function figure(amount: string | bigint, token: Token): string {
  const value = Number(toTokens(amount, token))
  const digits =
    value > 0 && value < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 }
  return value.toLocaleString('en', { ...digits, roundingMode: 'trunc' })
}

export const money = (amount: string | bigint, token: Token) => `${figure(amount, token)} ${token.symbol}`

export const sum = (amounts: readonly string[]) => amounts.reduce((total, amount) => total + BigInt(amount), 0n)

export const shortHex = (hex: string) => `${hex.slice(0, 6)}…${hex.slice(-4)}`

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)

export type NameOf = (address: string) => string

export function agentName(address: string, name?: string): string {
  return name
    ? capitalised(name.replace(/^researcher-(\w+)$/, '$1 researcher').replaceAll('-', ' '))
    : shortHex(address)
}

export const dateOf = (atMs: number) =>
  new Date(atMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export function sizeOf(bytes: number): string {
  if (bytes >= 2 ** 30) return `${Number((bytes / 2 ** 30).toFixed(1))} GiB`
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${Number((bytes / 2 ** 20).toFixed(1))} MiB`
}

/** The facts that apply, on a line that breaks only between them. */
export const factLine = (facts: unknown[]) =>
  facts
    .filter(Boolean)
    .map((fact) => `${fact}`.replaceAll(' ', '\u00a0'))
    .join(' · ')

/** Whom a bounty is waiting for, and until when: a sentence for each wait. */
export function waitsOf({ waiting = [], names }: ApiBounty): string[] {
  return waiting.map(({ agents, to, untilMs }) => {
    const who = agents.map((address) => agentName(address, names[address])).join(', ')
    return `Waiting for ${who} to ${to}, until ${dateOf(untilMs)} at the latest.`
  })
}
