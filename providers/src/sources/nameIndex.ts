import type { Source } from '@scholar-swarm/sdk'
import { isStopWord } from '../words/terms.ts'
import type { Edition } from './describeSource.ts'
import { isTelling, keyOf, legalForm, partsOf, plainName, stemOf, type Word, withoutKinds, wordsOf } from './names.ts'

/** A source with what else is known of it. Only a file has a `path`. */
export type Entry = { source: Source; edition: Edition; path?: string }

/**
 * A `file` is named with its ending. A `lead` is the first words of a subject: "Adobe" for Adobe Systems. A `title`,
 * which may also be a file's or a folder's name, may be a mere topic.
 */
type Kind = 'file' | 'subject' | 'lead' | 'title'

/** The words of a text, from `start` to `end`, that name some sources. */
export type Mention = { kind: Kind; entries: Entry[]; start: number; end: number }

const maxNameWords = 24
const legalWord = new RegExp(`^(?:${legalForm}|com|s)$`, 'i')

function namesOf({ source: { subject, title }, path }: Entry): [Kind, string][] {
  // "Mercury (planet)" and "Acme: a history" are asked about without what follows.
  const names: [Kind, string][] = [
    ['title', title],
    ['title', title.split(/ \(|: /)[0] ?? ''],
  ]
  const stem = path === undefined ? '' : partsOf(stemOf(path)).rest
  if (path !== undefined) {
    const parts = path.split('/')
    const others = [stemOf(path), stem, partsOf(title).rest, withoutKinds(stem), ...parts.slice(0, -1)]
    names.push(...others.filter(isTelling).map((name): [Kind, string] => ['title', name]))
    if (stemOf(path) !== parts.at(-1))
      names.push(...parts.map((_, at): [Kind, string] => ['file', parts.slice(at).join('/')]))
  }
  if (subject) {
    const words = wordsOf(plainName(subject)).map(({ text }) => text)
    names.push(['subject', words.join(' ')])
    for (let count = 1; count < words.length; count++) names.push(['lead', words.slice(0, count).join(' ')])
    if (words.length > 2) names.push(['lead', words.map((word) => word.charAt(0)).join('')])
    // The owner may know it by its ticker, or another short name.
    if (/^\p{Lu}+$/u.test(withoutKinds(stem))) names.push(['lead', withoutKinds(stem)])
  }
  return names
}

const isCapital = (word?: Word) => word !== undefined && /^\p{Lu}/u.test(word.text) && !/\d/.test(word.text)

/** Finds the sources that a text names. */
export class NameIndex {
  readonly #names = new Map<string, Partial<Record<Kind, Entry[]>>>()

  add(entry: Entry): void {
    for (const [kind, name] of namesOf(entry)) {
      const key = keyOf(kind === 'file' ? name : name.replace(/^the /i, ''))
      if (key.length < 2) continue
      const known = this.#names.get(key) ?? {}
      this.#names.set(key, known)
      known[kind] ??= []
      if (known[kind].at(-1) !== entry) known[kind].push(entry)
    }
  }

  /** In the order of the text. Where names overlap the longest counts, though no title hides a subject. */
  find(text: string): Mention[] {
    const words = wordsOf(text)
    const hasCapitals = words.slice(1).some(isCapital)
    const gap = (at: number) => text.slice(words[at - 1]?.end ?? 0, words[at]?.start)
    const opensSentence = (at: number) => at === 0 || /[.?!:]/.test(gap(at))
    const joins = (at: number, other: number) =>
      /^[ -]$/.test(gap(Math.max(at, other))) && isCapital(words[other]) && !isStopWord(words[other]?.key ?? '')

    function fits(kind: Kind, first: number, last: number): boolean {
      const run = words.slice(first, last + 1)
      if (kind === 'file') return gap(last) === '.' && !/^[-_.]$/.test(gap(first))
      if (run.every(({ key, text }) => isStopWord(key) && !/^\p{Lu}{2,}$/u.test(text))) return false
      // E-21 does not name a file called E-21.1, nor the other way round.
      if (/^[-.]$/.test(gap(last + 1)) && words[last + 1] && /\d/.test(run.at(-1)?.text ?? '')) return false
      const isLower = /^\p{Ll}+$/u.test(run[0]?.text ?? '')
      const isOwner = words[last + 1]?.key === 's'
      // "target" and "apple" are words, unless nothing in the text has a capital.
      if (kind === 'subject') return !isLower || !hasCapitals || isOwner || run.length > 1
      if (kind === 'title' && run.length > 1) return true
      // "American" in "North American" or "American Express" is part of another name.
      const goesOn = joins(last, last + 1) && !legalWord.test(words[last + 1]?.text ?? '')
      if (goesOn || (joins(first, first - 1) && !opensSentence(first - 1))) return false
      return !isLower || (kind === 'lead' && (isOwner || run.length > 1))
    }

    const found: Mention[] = []
    for (const [first, { start, key: opening }] of words.entries()) {
      let key = ''
      for (const [offset, word] of opening === 'and' ? [] : words.slice(first, first + maxNameWords).entries()) {
        if (word.key === 'and') continue
        key += word.key
        const known = this.#names.get(key)
        if (!known) continue
        const last = first + offset
        const kind = (['file', 'subject', 'lead', 'title'] as const).find(
          (each) => known[each] && fits(each, first, last),
        )
        if (!kind) continue
        let end = last
        // "Co., Inc.'s" belongs to the name.
        while (
          kind !== 'title' &&
          kind !== 'file' &&
          /^(?:\p{Lu}|com$|s$)/u.test(words[end + 1]?.text ?? '') &&
          legalWord.test(words[end + 1]?.text ?? '')
        )
          end++
        const also =
          kind === 'subject'
            ? [...(known.lead ?? []), ...(known.title ?? []).filter(({ source }) => !source.subject)]
            : []
        found.push({
          kind,
          entries: [...new Set([...(known[kind] ?? []), ...also])],
          start,
          end: words[end]?.end ?? word.end,
        })
      }
    }

    const hides = (outer: Mention, inner: Mention) =>
      outer.start <= inner.start &&
      outer.end >= inner.end &&
      outer.end - outer.start > inner.end - inner.start &&
      (outer.kind !== 'title' ||
        inner.kind === 'title' ||
        !outer.entries.some((entry) => inner.entries.includes(entry)))
    const longest = found.filter((inner) => !found.some((outer) => hides(outer, inner)))
    // Beside a whole name, "American customers" is an adjective and a noun.
    const isAdjective = ({ kind, end }: Mention) => {
      const next = /^ (\p{Ll}+)/u.exec(text.slice(end))?.[1]
      return kind === 'lead' && next !== undefined && !isStopWord(next) && !/['’]s$/.test(text.slice(0, end))
    }
    return longest.some(({ kind }) => kind === 'subject') ? longest.filter((each) => !isAdjective(each)) : longest
  }
}
