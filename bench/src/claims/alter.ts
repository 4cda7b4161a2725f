/** Picks the same way on every run. */
function pick<Item>(items: readonly Item[], seed: string): Item | undefined {
  const hash = [...seed].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 1_000_003, 7)
  return items[hash % Math.max(1, items.length)]
}

function replaceOne(text: string, pattern: RegExp, replace: (found: string) => string | undefined): string | undefined {
  const match = pick([...text.matchAll(pattern)], text)
  const replacement = match && replace(match[0])
  if (!match || replacement === undefined || replacement === match[0]) return undefined
  return text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length)
}

const number = /(?<![\w.,/-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w/-])/g
const name =
  /(?<=[a-z,] )(?!(?:January|February|March|April|May|June|July|August|September|October|November|December)\b)[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*\b/g
const strangers = ['Portugal', 'Helen Voss', 'Toronto', 'Siemens', 'Kenya', 'Martin Okoro', 'Hitachi', 'Queensland']
const swaps = (list: string) => new Map(list.split(', ').map((pair) => [pair.split('>')[0] ?? '', pair.split('>')[1]]))
const units = swaps(
  'MW>GW, GW>MW, kW>MW, kWh>MWh, MWh>GWh, GWh>MWh, TWh>GWh, km>miles, kg>tonnes, million>billion, billion>million, years>months, hours>days, days>weeks, metres>feet, °C>°F',
)
const months = swaps(
  'January>June, February>July, March>August, April>October, June>March, July>January, August>April, September>February, October>December, November>July, December>September',
)
const anyOf = (words: Map<string, unknown>, before: string) =>
  new RegExp(`${before}(?:${[...words.keys()].join('|')})\\b`, 'g')

function otherNumber(found: string): string {
  const value = Number(found.replaceAll(',', ''))
  if (/^(?:1[5-9]|20)\d\d$/.test(found)) return String(value + (pick([-10, -3, -1, 1, 2], found) ?? 1))
  const decimals = found.split('.')[1]?.length ?? 0
  const changed = value * (pick([0.5, 1.3, 2, 10], found) ?? 2) + 10 ** -decimals
  return changed.toLocaleString('en', { maximumFractionDigits: decimals, useGrouping: found.includes(',') })
}

/** Ways to make a claim say what its source does not. `context` is the passage, from which decoys are taken. */
export const alterations: Record<string, (claim: string, context: string) => string | undefined> = {
  number: (claim) => replaceOne(claim, number, otherNumber),
  'number from nearby': (claim, context) =>
    replaceOne(claim, number, (found) =>
      pick(
        (context.match(number) ?? []).filter((other) => other !== found && other.length === found.length),
        claim,
      ),
    ),
  unit: (claim) => replaceOne(claim, anyOf(units, '(?<=\\d )'), (found) => units.get(found)),
  month: (claim) => replaceOne(claim, anyOf(months, '\\b'), (found) => months.get(found)),
  name: (claim) => replaceOne(claim, name, () => pick(strangers, claim)),
  'name from nearby': (claim, context) =>
    replaceOne(claim, name, (found) =>
      pick(
        (context.match(name) ?? []).filter((other) => !other.includes(found) && !found.includes(other)),
        claim,
      ),
    ),
  'negation added': (claim) =>
    /\b(?:not|no|never)\b/.test(claim)
      ? undefined
      : replaceOne(claim, /\b(?:is|are|was|were|can|will|has(?= been)|have(?= been)) /g, (verb) => `${verb}not `),
  'negation dropped': (claim) => replaceOne(claim, / (?:not(?! only)|never|no(?! (?:more|less)))(?= )/g, () => ''),
}

const synonyms = swaps(
  'about>roughly, approximately>about, large>big, largest>biggest, began>started, built>constructed, used>employed, uses>employs, many>numerous, often>frequently, because>since, however>nevertheless, mainly>chiefly, produce>generate, produced>generated, requires>needs, require>need, reduce>lower, increase>raise, known as>called, such as>like, located>situated, film>movie, also>additionally, typically>usually, including>such as, founded>established, released>issued',
)

/** Ways to reword a sentence that keep its sense. */
export const rewordings: ((claim: string) => string)[] = [
  (claim) => claim.replace(/ \([^()]*\)/g, ''),
  (claim) =>
    claim.replace(
      /^(In|By|Since|As of|During|After) ([^,]{4,30}), (.)(.*)\.$/,
      (_, word, time, first, rest) => `${first.toUpperCase()}${rest} ${word.toLowerCase()} ${time}.`,
    ),
  (claim) => claim.replace(anyOf(synonyms, '(?<= )'), (found) => synonyms.get(found) ?? found),
  (claim) =>
    claim
      .replace(/(\d)%/g, '$1 percent')
      .replace(/(\d) MW\b/g, '$1 megawatts')
      .replace(/(\d) km\b/g, '$1 kilometres'),
  (claim) => claim.replace(/\b(is|are|was|does|do|did) not\b/g, "$1n't").replace(/(\d),(\d{3})\b/g, '$1$2'),
]
