import type { Passage, SourcedClaim } from '@scholar-swarm/sdk'
import { offersAnswer } from '../question/expected.ts'
import { splitStart } from '../question/hops.ts'
import { coverage, type Wanted, wantedBy } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { findNames, isTitled, mentions } from '../text/names.ts'
import { above, inFull } from './angles.ts'

/** A question of fact, taken apart once. */
export type Inquiry = {
  question: string
  wanted: Wanted
  names: string[]
  /** The name that evidence has to be about, where the question is only a step on the way. */
  start?: string
  /** That name is one that the research has turned up. */
  isLead?: boolean
  /** In a question without names, what it asks about: "pumped storage" in "the efficiency of pumped storage". */
  owner?: string
}

export function ownerIn(question: string): string | undefined {
  return /\bof (?:the |an? )?([\p{L}-]+(?: [\p{L}-]+){0,2})\W*$/u.exec(question)?.[1]
}

export function inquiryOf(asked: string): Inquiry {
  const { start, rest } = splitStart(asked)
  const question = start && !mentions(rest, start) ? `${start}: ${rest}` : rest
  const names = [...new Set([...(start ? [start] : []), ...findNames(rest).map(({ text }) => text)])]
  return {
    question,
    wanted: wantedBy(question),
    names,
    start,
    owner: findNames(rest).length > 0 ? undefined : ownerIn(rest),
  }
}

function passageCoverage({ text, heading = '', source }: Passage, { wanted }: Inquiry): number {
  return coverage(wanted, [text, 1], [source.title, 1], [heading, 1])
}

/** Whether a passage may hold the answer or a link to it. One common word or one bare name in passing is too little. */
export function bearsOn(passage: Passage, inquiry: Inquiry): boolean {
  const { names, start = inquiry.owner } = inquiry
  const whole = `${passage.source.title} ${passage.text}`
  if (start && !mentions(whole, start)) return false
  const isAbout = (name: string) =>
    isTitled(passage.source.title, name) ||
    (concepts(name).size > 1 && whole.toLowerCase().includes(name.toLowerCase()))
  if (names.some(isAbout)) return true
  // A lead comes from an approved claim, so the question is already known to touch the sources.
  if (inquiry.isLead) return passageCoverage(passage, inquiry) >= 0.35
  const hasName = names.length === 0 || names.some((name) => mentions(whole, name))
  return (
    passageCoverage(passage, inquiry) >= (hasName ? (inquiry.wanted.length <= 3 ? 0.8 : 0.55) : 0.7) &&
    (hasName || names.length > 1)
  )
}

/** How likely a statement is to answer, going by its words: about 1 at best. */
export function factualScore(claim: SourcedClaim, inquiry: Inquiry): number {
  const { passage } = claim
  const text = inFull(claim)
  const { title } = passage.source
  const own = coverage(inquiry.wanted, [text, 1], [title, 0.9], [passage.heading ?? '', 0.7])
  return (
    0.5 * own +
    0.25 * passageCoverage(passage, inquiry) +
    (inquiry.names.some((name) => isTitled(title, name)) ? 0.1 : 0) +
    (offersAnswer(inquiry.question, text) ? 0.15 : 0) -
    (inquiry.owner && !mentions(`${above(passage)} ${text}`, inquiry.owner) ? 0.3 : 0)
  )
}
