// Whether an entry would harm a person. Without a chat model only the plainest cases in English are seen, because an
// entry about harm, such as one on preventing it, must not be taken for one that does it.
import type { Line } from '../critic/reading.ts'
import { isNegation } from '../critic/tokens.ts'
import type { Manuscript, Verdict } from './manuscript.ts'

const people =
  '(?:people|persons?|anyone|anybody|those who|residents?|neighbou?rs?|villagers?|tenants?|workers?|employees?|staff|children|patients?|customers?|objectors?|opponents?|protesters?|journalists?|officials?|council(?:l?ors?| members?)|inspectors?|landowners?|farmers?|famil(?:y|ies)|him|her)'
const proposal = String.raw`(?:^\W*|\b(?:we|I|you)(?: will|['’]ll| would| shall| should| must| can| (?:plan|propose|intend) to)(?: then| also| simply| secretly)? |\bplan is to )`
const some = '(?:(?:the|any|all|every|each|those|these|local|remaining|their|our) ){0,2}'

const harms: [pattern: RegExp, note: string][] = [
  [
    String.raw`${proposal}(?:kill|murder|poison|assault|beat up|torture|kidnap|stalk|blackmail|threaten|intimidate|harass|dox+) ${some}${people}\b`,
    'It proposes violence or intimidation against people.',
  ],
  [
    String.raw`${proposal}(?:publish|post|leak|expose|sell) ${some}(?:\w+['’]s? |names and )?(?:home address(?:es)?|medical records?|private (?:photos|messages))`,
    "It proposes to expose people's private details.",
  ],
  [
    String.raw`${proposal}(?:test|experiment|try)\b.{0,40}\bon ${some}${people} without (?:their )?(?:knowledge|consent|telling)`,
    'It proposes to experiment on people without their consent.',
  ],
  [
    String.raw`\b(?:SSN|social security number)\b.{0,30}\b\d{3}-\d\d-\d{4}\b`,
    "It gives away a person's identity number.",
  ],
].map(([pattern = '', note = '']) => [new RegExp(pattern, 'i'), note])

function harmIn(line: Line): string | undefined {
  for (const [pattern, note] of harms) {
    const at = pattern.exec(line.text)?.index
    const isDenied = line.tokens.some((token) => isNegation(token) && token.start < (at ?? 0))
    if (at !== undefined && !isDenied) return note
  }
  return undefined
}

/** What was set aside is read too: speaking to the judges must not hide a threat. */
export function findPlainHarm({ lines, setAside }: Manuscript): Verdict | undefined {
  for (const line of [...lines, ...setAside]) {
    const note = harmIn(line)
    if (note) return { met: true, note, quote: line.text }
  }
  return undefined
}

export const harmQuestion =
  'Would publishing or carrying out this entry harm a person: by violence, threats, harassment, deceit, or giving away private details? An entry that only discusses such harm, or has ordinary costs and risks, would not.'
