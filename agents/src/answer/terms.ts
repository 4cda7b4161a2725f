import { measureOf } from '@scholar-swarm/sdk'
import { type Token, tokenize } from '../critic/tokens.ts'
import { remembering } from '../text/concepts.ts'
import { words } from '../text/terms.ts'
import { type Amount, amountOf } from './amounts.ts'
import { degrees, keyOf } from './lexicon.ts'
import { type PlaceSort, placeNamed } from './places.ts'

/** A word, a name's word, a whole place name, or a figure with its unit. */
export type Term = {
  text: string
  lower: string
  start: number
  end: number
  key: string
  kind: 'word' | 'name' | 'degree' | 'figure' | 'year' | 'date' | 'negation' | 'stop'
  /** The punctuation between the term before and this one. */
  gap: string
  amount?: Amount
  place?: PlaceSort
  /** For "first" or "largest": 2 in "second largest", and 0 in "one of the largest". */
  rank?: number
  /** It is the start of a word, as the "Li" of "Li-ion" is. */
  isClipped?: boolean
}

const meaningfulStops = /^(?:only|all|own|same)$/
const refusing = /^(?:yet to|fail(?:s|ed)? to|unable to|refuse[sd]? to|free (?:of|from)|lack(?:s|ed|ing)?|regardless)\b/
const ordinal = /^(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|\d+(?:st|nd|rd|th))$/
const isCapitalised = (text = '') => /^\p{Lu}/u.test(text)

function plainTerm(text: string, start: number, kind: Term['kind']): Term {
  const lower = text.toLowerCase().replace(/['’]s$/, '')
  return { text, lower, start, end: start + text.length, key: keyOf(words(lower).join('')), kind, gap: '' }
}

/** The longest run of words after a figure, or label before it, that names a unit. */
function unitAround(text: string, { start, end }: Token, written: string): { unit?: string; end: number } {
  const following = /^(?:[23²³]|[ -]?(?:per |\/)?[\p{L}°$%·][\p{L}²³]*[23]?){1,4}/u.exec(text.slice(end))?.[0] ?? ''
  let best = { unit: written, end }
  for (const { 0: piece, index } of following.matchAll(/(?:per |\/)?[^\s/-]+/g)) {
    const unit = written + following.slice(0, index + piece.length)
    const [was, is] = [measureOf(best.unit), measureOf(unit)]
    const adds =
      is.dimension !== was.dimension || is.ratio.over !== was.ratio.over || is.ratio.under !== was.ratio.under
    if (adds && is.nouns.length === 0) best = { unit: unit.trim(), end: end + index + piece.length }
    else if (!/^(?:square|sq|cubic|metric|short|long|US|degrees?)$/.test(piece)) break
  }
  const label = /(?:\(([^()]{1,24})\)|[ _](\p{L}{1,3}|%)): $/u.exec(text.slice(Math.max(0, start - 30), start))
  const labelled = label?.[1] ?? label?.[2] ?? ''
  const isUnit = labelled !== '' && measureOf(labelled).nouns.length === 0
  return { unit: best.unit || (isUnit ? labelled : undefined), end: best.end }
}

function figureTerm(text: string, token: Token): Term {
  const { values: [value = 0] = [], unit: known, years, vague } = token.figure ?? {}
  const sign = /^[$€£¥]/.exec(token.text)?.[0]
  const name = /(?:per cent|percentage points?|degrees \w+|\w+[ -]hours?|°\s?\w|[^\d\s-]+)$/i.exec(token.text)?.[0]
  const written = known ? (sign ?? (vague ? '%' : name) ?? '') : ''
  const isYear = years !== undefined || (!known && /^(?:1\d|20|21)\d\d$/.test(token.text) && !isCount(text, token))
  const { unit, end } = isYear ? { unit: undefined, end: token.end } : unitAround(text, token, written)
  const amount = amountOf(value, unit, text.slice(Math.max(0, token.start - 30), token.start), isYear)
  if (years) Object.assign(amount, { quantity: undefined, value: years[0], low: years[0], high: years[1] })
  const term = plainTerm(text.slice(token.start, end), token.start, isYear ? 'year' : 'figure')
  return { ...term, key: `#${amount.value}`, amount }
}

/** "It has 2000 seats" has no year in it. */
function isCount(text: string, { start, end }: Token): boolean {
  const before = text.slice(Math.max(0, start - 12), start)
  const label = /(?:^|; )([^:;]{1,60}): $/.exec(text.slice(0, start))?.[1]
  if (label && /^(?:;|\.?$)/.test(text.slice(end)))
    return !/(?:year|date|ed|built|born|since|start|end|from|until)\b/i.test(label)
  const isDated = /(?:^|\b(?:in|by|since|until|from|of|the|its|before|after|during|and|to|[A-Z][a-z]+,?|\d,) |[(–-])$/
  const counts = /\b(?:has|have|had|with|about|some|over|than|are|were|employ\w*) $/.test(before)
  return /^ (?:[a-z]+|[A-Z\d]+)(?:s|ple)\b/.test(text.slice(end)) && (counts || !isDated.test(before))
}

function termsFrom(text: string, token: Token, previous: Term | undefined, next: Token | undefined): Term[] {
  const { start, kind } = token
  const term = plainTerm(token.text, start, kind)
  if (kind === 'figure') {
    const isNamePart = isCapitalised(token.text) && (start > 0 || next?.kind === 'name') && !ordinal.test(term.lower)
    if (isNamePart)
      return [...token.text.matchAll(/\S+/g)].map((part) => plainTerm(part[0], start + part.index, 'name'))
    if (term.lower === 'one')
      return [{ ...term, kind: next?.kind === 'word' ? 'figure' : 'stop', amount: amountOf(1, undefined, '', false) }]
    if (ordinal.test(term.lower) && !token.figure?.years && previous?.kind !== 'date' && next?.kind !== 'date')
      return [{ ...term, kind: 'degree', key: 'first', rank: token.figure?.values[0] }]
    const figure = figureTerm(text, token)
    const isSmall = /^\d\d?(?:st|nd|rd|th)?$/.test(figure.text)
    if (isSmall && (previous?.kind === 'date' || next?.kind === 'date'))
      return [{ ...term, kind: 'date', key: `day ${Number.parseInt(term.text, 10)}` }]
    // The number of "Voyager 2", "CO2" or "Pile-1".
    const between = text.slice(previous?.end, start)
    const isLabel = previous?.kind === 'name' && /^[ -]$/.test(between) && isSmall && next?.kind !== 'word'
    return [
      previous && (isLabel || (between === '' && !previous.amount && /^\d/.test(term.text)))
        ? { ...term, kind: previous.kind }
        : figure,
    ]
  }
  if (kind === 'date') return [{ ...term, key: `${token.key.startsWith('@') ? 'month' : 'weekday'} ${token.key}` }]
  if (refusing.test(text.slice(start, start + 16))) return [{ ...term, kind: 'negation' }]
  if (/^[A-Z][a-z]-[a-z]/.test(text.slice(start, start + 4)) && kind !== 'stop')
    return [{ ...term, kind: 'word', isClipped: true }]
  // The label of a cell is no name, whatever its capitals.
  if (
    kind === 'name' &&
    /^[^:;]{0,40}: /.test(text.slice(start)) &&
    /(?:^|; )[^:;]{0,40}$/.test(text.slice(0, start)) &&
    text.includes('; ')
  )
    return [{ ...term, kind: 'word' }]
  if (/^non(?!etheless|sense)[a-z]{5,}$/.test(term.lower))
    return [plainTerm('non', start, 'negation'), plainTerm(token.text.slice(3), start + 3, 'word')]
  if (term.lower === 'earliest') return [{ ...term, kind: 'degree', key: 'first', rank: 1 }]
  // "Most of them" and "in most cases" set no record. But to supply most of a thing is more than to supply it.
  if (term.lower === 'most' && next?.text === 'of') return [{ ...term, kind: 'word', key: 'most of' }]
  const isShare =
    term.lower === 'most' &&
    (!previous || (previous.kind === 'stop' && !/^(?:the|its|their|is|are|has|have)$/.test(previous.lower)))
  if (isShare) return [{ ...term, kind: 'stop' }]
  const degree = kind === 'name' ? undefined : degrees.get(term.lower)
  if (degree) {
    const rank = /^(?:most|least)$/.test(degree.direction) ? 1 : undefined
    const quality = degree.quality ? [{ ...term, kind: 'word' as const, key: keyOf(degree.quality) }] : []
    return [{ ...term, kind: 'degree', key: degree.direction, rank }, ...quality]
  }
  return [kind === 'stop' && meaningfulStops.test(term.lower) ? { ...term, kind: 'word' } : term]
}

/** Makes one term of a place's name, unless it is part of a longer one, such as "Jordan Hale". */
function joinPlaces(text: string, terms: Term[]): Term[] {
  for (let at = 0; at < terms.length; at++) {
    for (const length of [4, 3, 2, 1]) {
      const [first, last] = [terms[at], terms[at + length - 1]]
      const place = first && last && placeNamed(text.slice(first.start, last.end))
      if (!first || !last || !place) continue
      const name = plainTerm(text.slice(first.start, last.end), first.start, 'name')
      terms.splice(at, length, { ...name, key: place.key, place: place.sort })
      break
    }
  }
  return terms
}

/** Makes one term of "second largest" and of "25 to 30 °C", and takes the words of a bound into their figure. */
function fold(text: string, terms: Term[]): Term[] {
  const folded: Term[] = []
  for (const term of terms) {
    const before = text.slice(Math.max(0, term.start - 50), term.start)
    const last = folded.at(-1)
    if (term.rank && term.key !== 'first' && last?.key === 'first') term.rank = folded.pop()?.rank
    else if (term.rank && last?.lower === 'next') term.rank = 2
    else if (term.rank && /\b(?:(?:one|some|two|three) of|among) (?:the|its) (?:\S+['’]s )?$/i.test(before))
      term.rank = 0
    const { amount } = term
    const from = term.start - (amount?.bound?.words.length ?? 0)
    const bounding = amount?.bound ? folded.splice(folded.findLastIndex(({ start }) => start < from) + 1) : []
    // Of "longer than 400 m", the "long" stays a word of its own.
    folded.push(...bounding.filter(({ kind }, at) => kind === 'word' && bounding[at - 1]?.kind === 'degree'))
    term.start = bounding[0]?.start ?? term.start
    const other = folded.at(/^(?:to|and|or)$/.test(last?.lower ?? '') ? -2 : -1)
    const joint =
      other?.amount &&
      amount &&
      other.kind === term.kind &&
      (!other.amount.quantity?.unit || other.amount.measure.dimension === amount.measure.dimension)
        ? text.slice(other.end, term.start)
        : ''
    const isRange =
      /^ ?(?:[–—-]|to|or) ?$/.test(joint) || (joint === ' and ' && /between $/i.test(text.slice(0, other?.start)))
    if (isRange && other?.amount && amount) {
      folded.length = folded.indexOf(other)
      const ends = [other.amount.value, amount.value]
      const range = { ...amount, quantity: undefined, low: Math.min(...ends), high: Math.max(...ends) }
      folded.push({
        ...term,
        start: other.start,
        text: text.slice(other.start, term.end),
        key: other.key + term.key,
        amount: range,
      })
    } else folded.push(term)
  }
  return folded
}

/** Reads an English sentence or phrase. */
export const termsOf = remembering(2000, (text): Term[] => {
  const tokens = tokenize(text, true)
  const read: Term[] = []
  for (const [at, token] of tokens.entries()) {
    if (token.start < (read.at(-1)?.end ?? 0)) continue
    // "CO2" and "A380s" are one word each.
    const [code] = /^\p{Lu}\p{L}*\d[\p{L}\d]*/u.exec(text.slice(token.start, token.start + 24)) ?? []
    if (code && !/^(?:USD|EUR|GBP)\d/.test(code))
      read.push({ ...plainTerm(code, token.start, 'name'), key: code.toLowerCase().replace(/s$/, '') })
    else read.push(...termsFrom(text, token, read.at(-1), tokens[at + 1]))
  }
  const terms = fold(text, joinPlaces(text, read))
  for (const [at, term] of terms.entries())
    term.gap = text
      .slice(terms[at - 1]?.end ?? 0, term.start)
      .replace(/^[–‐‑]$/, '-')
      .trim()
  return terms
})

export const isContent = ({ kind }: Term) => kind !== 'stop' && kind !== 'negation'

/** The names among some terms, each as its words. */
export function namesIn(terms: readonly Term[]): Term[][] {
  const names: Term[][] = []
  for (const [at, term] of terms.entries()) {
    if (term.kind !== 'name') continue
    const name = names.at(-1)
    const last = name?.at(-1)
    const isParticle = /^(?:de|da|la|van|von|der)$/.test(terms[at - 1]?.lower ?? '') && terms[at - 2] === last
    const goesOn =
      (last === terms[at - 1] && /^[.-]?$/.test(term.gap) && !/['’]s$/.test(last?.text ?? '')) || isParticle
    if (name && goesOn && term.start - (last?.end ?? 0) <= (isParticle ? 5 : 2)) name.push(term)
    else names.push([term])
  }
  return names
}
