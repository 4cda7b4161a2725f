import { hashJson } from '../crypto/hash.ts'
import { pause } from '../ports/clock.ts'
import type { FakeClock } from './fakeClock.ts'

/** A signal for each wait, so that no wait that is left over outlives its run. */
export const never = (): AbortSignal => new AbortController().signal

export type Chance = ReturnType<typeof chanceFrom>

/** Draws that follow from the seed. */
export function chanceFrom(seed: number, clock: FakeClock) {
  let drawn = 0
  let digits = ''
  function random(): number {
    if (digits === '') digits = hashJson([seed, drawn++]).slice(2)
    const next = digits.slice(0, 8)
    digits = digits.slice(8)
    return Number.parseInt(next, 16) / 2 ** 32
  }
  return {
    /** From 0 to 1. */
    random,
    pick: <T>(first: T, ...others: T[]): T => [first, ...others][Math.floor(random() * (others.length + 1))] ?? first,
    sleep: (mostMs: number) => pause(clock, random() * mostMs, never()),
  }
}
