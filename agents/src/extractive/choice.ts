// Picks one of some options: by comparing their figures, by the open answer, or by testing each.
import { fullValue } from '@scholar-swarm/sdk'
import type { Answer, Outcome } from '../evidence/outcome.ts'
import { assertionOf, restate } from '../question/restate.ts'
import { findNames } from '../text/names.ts'
import { periodsIn } from '../text/periods.ts'
import { quantitiesIn } from '../text/quantities.ts'
import { lacking, wordsOf } from '../text/words.ts'

/** The two ways in which a choice is put to the sources. */
export type Asker = { open(question: string): Promise<Outcome>; decide(statement: string): Promise<Outcome> }

const maxOptionsTested = 8

const earlier = /\b(?:first|earlie(?:r|st)|olde(?:r|st))\b/i
const later = /\b(?:last|late(?:r|st)|(?:young|new)e(?:r|st)|(?:more|most) recent(?:ly)?)\b/i
const degree =
  /\b(?:(long|tall|high|deep|wid|larg|bigg|great)|(short|low|small|few))e(?:r|st)\b|\b(more|most)\b|\b(less|least)\b/i
const adjectives: Record<string, string> = {
  wid: 'wide',
  larg: 'large',
  bigg: 'big',
  short: 'long',
  low: 'high',
  small: 'large',
}

/** What to ask of each option, so that the answers can be compared, and whether the highest wins. */
function measureIn(stem: string): { of(option: string): string; highest: boolean } | undefined {
  const [word, up, down, more] = degree.exec(stem) ?? []
  if (earlier.test(stem) || later.test(stem)) {
    const event = /\b(born|built|\p{Ll}+ed)\b/u.exec(stem)?.[1]
    return { of: (option) => `When was ${option} ${event ?? 'founded, opened or born'}?`, highest: later.test(stem) }
  }
  if (!word) return undefined
  const noun = stem.slice(stem.indexOf(word) + word.length).trim()
  const adjective = adjectives[up ?? down ?? ''] ?? up
  const form = !noun
    ? `How ${adjective} is #?`
    : more || !up
      ? `How much ${noun} does # have?`
      : `What is the ${noun} of #?`
  return { of: (option) => form.replace('#', () => option), highest: Boolean(up ?? more) }
}

function sizeOf({ text, amount }: Answer): { size: number; dimension?: string } | undefined {
  const [date] = periodsIn(text)
  if (date && !amount?.unit) return { size: Date.parse(date.replace(/-[QH].*/, '')), dimension: 'time' }
  const [figure, second] = quantitiesIn(text)
  if (amount && !figure?.dimension) return { size: fullValue(amount).toNumber(), dimension: amount.unit }
  return second ? undefined : figure
}

/** The option whose figure or date is the highest or the lowest, if each has one and they can be compared. */
export async function byComparing(stem: string, options: readonly string[], { open }: Asker) {
  const measure = measureIn(stem)
  if (!measure || options.length > maxOptionsTested) return undefined
  // "North America" is a region of many companies, so whose it is goes with each option.
  const owners = findNames(stem).map(({ text }) => text)
  const measured = []
  for (const text of options) {
    const asked = measure.of(text)
    const lost = owners.filter((name) => !asked.includes(name))
    const { answer } = await open(lost.length > 0 ? `For ${lost.join(', ')}: ${asked}` : asked)
    const found = answer && sizeOf(answer)
    if (!answer || !found) return undefined
    measured.push({ ...found, text, claims: answer.claims })
  }
  const [best, next] = measured.sort((a, b) => (measure.highest ? b.size - a.size : a.size - b.size))
  const isClear = best && best.size !== next?.size && measured.every(({ dimension }) => dimension === best.dimension)
  return isClear ? { text: best.text, claims: measured.flatMap(({ claims }) => claims) } : undefined
}

/** The options that a question lists at its end, and the question without them. */
export function optionsIn(question: string): { stem: string; options: string[] } | undefined {
  const name = String.raw`(?:the )?\p{Lu}[^\s,?]*(?: (?:\p{Lu}[^\s,?]*|of|the|de))*`
  const [, stem, list] =
    /^(.+?)[,:] ([^:]+ or [^,?]+?)\s*\?*$/.exec(question) ??
    new RegExp(String.raw`^([Ww]h.+?) (${name} or ${name})\s*\?*$`, 'u').exec(question) ??
    []
  return stem && list && /^(?:wh|in wh)/i.test(stem) ? { stem, options: list.split(/,? or |, /) } : undefined
}

/** The statement that the question makes once an option is taken for its answer. */
function statementFor(question: string, stem: string, option: string): string {
  const [, opening, first = '', second = ''] = /^(.+) (\S+) or (\S+?)\??$/.exec(question) ?? []
  const own = [first, second].find((each) => lacking(wordsOf(each), option).length === 0)
  return (opening && own && assertionOf(`${opening} ${own}`)) || restate(stem, option)
}

/** The answer's `text` is the option, letter for letter. */
export async function choose(question: string, options: readonly string[], asker: Asker): Promise<Outcome> {
  const stem = (optionsIn(question)?.stem ?? question)
    .replace(/\?\s*$/, '')
    .replace(/ of (?:these|the following)\b/i, '')
  const compared = await byComparing(stem, options, asker)
  if (compared) return { answer: compared, near: [] }
  const opened = assertionOf(question) ? { near: [] } : await asker.open(`${stem}?`)
  const { answer } = opened
  const isIn = (text: string, option: string) =>
    wordsOf(option).length > 0 && lacking(wordsOf(option), text).length === 0
  const named = options.filter((option) => answer && isIn(answer.text, option))
  const [only, another] = named.filter((option) => !named.some((other) => other !== option && isIn(other, option)))
  if (answer && only && !another) return { ...opened, answer: { text: only, claims: answer.claims } }
  if (opened.isContested || options.length > maxOptionsTested)
    return { near: opened.near, isContested: opened.isContested }
  const held: Answer[] = []
  for (const text of options) {
    const { answer: verdict } = await asker.decide(statementFor(question, stem, text))
    if (verdict?.text === 'Yes') held.push({ text, claims: verdict.claims })
  }
  if (held.length === 1) return { answer: held[0], near: [] }
  const near = [...held.flatMap(({ claims }) => claims), ...(answer?.claims ?? opened.near)]
  return { near, isContested: held.length > 1 }
}
