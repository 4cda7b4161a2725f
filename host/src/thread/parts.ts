// Finds in an English question whom it is about, what it measures, and when.

export type Span = { start: number; end: number; text: string }
export type Parts = { subjects: Span[]; periods: Span[]; measure?: Span }

const setOf = (words: string) => new Set(words.split(/\s+/))

/** The closed classes of English: they name nothing. */
const grammar =
  setOf(`what which who whom whose when where why how much many is are was were be been do does did has have
  had will would can could should the a an of in on at for from to by with between during over as about than and or but so not
  it its that this they them their those these he she his her him there then now also too instead same please i me we you
  tell give show year years fiscal`)

/** What can be asked about any measure. */
const operation =
  /^(?:chang(?:e[ds]?|ing)|(?:in|de)creas(?:e[ds]?|ing)|gr[eo]wn?|growth|r[io]sen?|f[ae]ll(?:en)?|drop(?:ped)?|declined?|up|down|average|percent(?:age)?|difference|compared?|(?:high|low|larg|small|bigg)(?:er|est)?|more|less|caused?|happen(?:ed)?|make|made|earn(?:ed)?|spen[dt]|report(?:ed)?)$/

/** They may stand inside a measure, as in "cost of sales". */
const joints = setOf('of and from on')

const month = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*'
const period = new RegExp(
  String.raw`\b(?:(?:[Qq][1-4]|H[12]|${month}(?: \d{1,2},)?) (?:of )?)?(?:[Ff]iscal (?:year )?|FY ?)?(?:1[5-9]|20)\d\d\b`,
  'g',
)
const word = /[\p{L}\p{N}][\p{L}\p{N}&'’-]*/gu
const possessive = /['’]s?$/

const spansOf = (text: string, pattern: RegExp): Span[] =>
  [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: found }))

export const periodsIn = (text: string) => spansOf(text, period)
export const yearOf = (text: string) => Number(/\d{4}/.exec(text)?.[0])
export const isGrammar = (text: string) => grammar.has(text.toLowerCase().replace(possessive, ''))
const namesNothing = (text: string) => isGrammar(text) || operation.test(text.toLowerCase())

/** The words of a text that name something, without their commonest endings. */
export function wordsOf(text: string): Set<string> {
  const words = (text.replaceAll('_', ' ').match(word) ?? []).filter((each) => !namesNothing(each))
  return new Set(words.map((each) => each.toLowerCase().replace(/['’]s?$|(?:e|ed|es|s)$/, '')))
}

/** The words with which the names of some sources begin. They are names however they are written. */
export function knownNames(sources: readonly string[]): Set<string> {
  return new Set(sources.flatMap((name) => /\p{N}*\p{L}[\p{L}\p{N}]*/u.exec(name.toLowerCase())?.[0] ?? []))
}

export function partsOf(text: string, known: ReadonlySet<string>): Parts {
  const periods = periodsIn(text)
  const asides = [...periods, ...spansOf(text, /\([^)]*\)|(?<=\?).+/gs)]
  const words = spansOf(text, word).filter(
    ({ start }) => !asides.some((each) => each.start <= start && start < each.end),
  )
  const span = (start: number, end: number) => ({ start, end, text: text.slice(start, end) })
  const touch = (one?: Span, next?: Span) => one && next && text.slice(one.end, next.start) === ' '

  function isName({ text: written, start }: Span): boolean {
    const bare = written.replace(possessive, '')
    if (namesNothing(bare)) return false
    if (known.has(bare.toLowerCase())) return true
    // A capital says nothing at the start, and a word of capitals is as often a measure, such as EBITDA.
    return /\p{Lu}/u.test(bare) && (bare !== written || (start > 0 && !/^[\p{Lu}&]+$/u.test(bare)))
  }

  const subjects: Span[] = []
  const rest: Span[] = []
  for (let at = 0, first = words[0]; first; first = words[++at]) {
    if (!isName(first)) {
      rest.push(first)
      continue
    }
    const article = words[at - 1]?.text === 'the' ? words[at - 1] : undefined
    let last = first
    const goesOn = (next?: Span): next is Span => Boolean(touch(last, next)) && !possessive.test(last.text)
    for (let next = words[at + 1]; goesOn(next) && isName(next); next = words[++at + 1]) last = next
    // "The Harrow bridge" is one thing.
    const noun = words[at + 1]
    if (article && goesOn(noun) && !namesNothing(noun.text)) [last, at] = [noun, at + 1]
    subjects.push(span((article ?? first).start, last.end - (possessive.exec(last.text)?.[0].length ?? 0)))
  }

  const from = rest.findIndex((each) => !namesNothing(each.text))
  let end = rest[from]?.end
  for (let at = from + 1; end && touch(rest[at - 1], rest[at]); at++) {
    const { text: next = '', end: nextEnd = end } = rest[at] ?? {}
    if (!namesNothing(next)) end = nextEnd
    else if (!joints.has(next)) break
  }
  return { subjects, periods, measure: end ? span(rest[from]?.start ?? 0, end) : undefined }
}
