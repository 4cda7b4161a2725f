import type { Hit } from '@scholar-swarm/sdk'
import { bestFirst } from '../evidence/ranking.ts'
import { withoutFacets } from '../question/facets.ts'
import { kindNouns } from '../question/reading.ts'
import { conceptOf, concepts } from '../text/concepts.ts'
import { bareTitle } from '../text/names.ts'
import { splitSentences } from '../text/sentences.ts'
import { isStopWord, shareIn, words } from '../text/terms.ts'
import { inSentence } from '../text/wording.ts'

const kindHeading = new RegExp(`\\b(?:${kindNouns}|technology|variants)\\b`, 'i')
const opensList = / (?:such as|namely|including|includes?|like|are):? |: /g
const filler = /^(?:systems?|others?|miscellaneous|outline|overview|general)$/

/** `marks` are the words that tell it from the other kinds: "compress" and "air" in "compressed air storage". */
type Kind = { label: string; marks: string[]; listed: number; headed: boolean; isFamily?: boolean }

/** The headings that stand under one such as "Methods", in a source or section on the topic. */
function headedKinds({ heading = '', source }: Hit, topic: ReadonlySet<string>): string[] {
  const path = heading.split(' > ')
  const at = path.findIndex((each) => kindHeading.test(each))
  const over = concepts([source.title, ...path.slice(0, at + 1)].join(' '))
  const [first = ''] = topic
  return at >= 0 && over.has(first) && (at === 0 || shareIn(topic, over) > 0.5)
    ? path
        .slice(at + 1)
        .map(bareTitle)
        .filter((each) => !kindHeading.test(each))
    : []
}

/** The items of a list such as "forms of storage such as A, B and C". */
function listedKinds(sentence: string, topicText: string): string[] {
  const topic = concepts(topicText)
  const isActivity = /^\w+ing /.test(topicText)
  const plain = sentence.replace(/ \([^)]*\)/g, '')
  return [...plain.matchAll(opensList)].flatMap(({ 0: opener, index }) => {
    const before = plain.slice(0, index).split(' ')
    const saysKinds = kindHeading.test(before.slice(-7).join(' '))
    // "Storage such as" lists kinds of storage, but "stores energy such as" does not.
    const [key] = topic
    const endsInTopic = conceptOf(before.at(-1)?.replace(/,$/, '') ?? '') === (isActivity ? key : [...topic].at(-1))
    if (!saysKinds && (!endsInTopic || /are|:/.test(opener))) return []
    if (shareIn(topic, concepts(before.slice(saysKinds ? -7 : -3).join(' '))) <= 0.5) return []
    const [list = ''] = plain.slice(index + opener.length).split(/[.;:](?: |$)/)
    const items = list.split(/,? (?:and|or) |, /).map((item) => {
      const all = item.replace(/^(?:the|an?) /, '').split(' ')
      const end = all.findIndex((word, at) => isStopWord(word) && !(word === 'to' && at === 1 && all.length === 3))
      return all.slice(0, end < 0 ? undefined : end).join(' ')
    })
    return items.length > 1 ? items.filter((item) => item && item.split(' ').length <= 4) : []
  })
}

function collectKinds(hits: readonly Hit[], topicText: string): Kind[] {
  const topic = concepts(topicText)
  const kinds = new Map<string, Kind>()
  const kindOf = (label: string) => {
    const own = words(withoutFacets(label)).filter((word) => !isStopWord(word) && !filler.test(word))
    const marks = own.map(conceptOf).filter((concept) => !topic.has(concept))
    const kind = kinds.get(marks.join()) ?? { label, marks, listed: 0, headed: false }
    if (marks.length > 0) kinds.set(marks.join(), kind)
    return kind
  }
  const headings = new Set(hits.flatMap((hit) => headedKinds(hit, topic)))
  for (const heading of headings) kindOf(heading).headed = true
  // "Flow battery" and "Rechargeable battery" make batteries a kind.
  for (const [noun, sharing] of Map.groupBy(headings, (heading) => heading.split(' ').slice(1).at(-1))) {
    if (noun && sharing.length > 1) Object.assign(kindOf(noun), { headed: true, isFamily: true })
  }
  for (const { text } of hits.flatMap((hit) => splitSentences(hit.text))) {
    if (shareIn(topic, concepts(text)) > 0.5) for (const label of listedKinds(text, topicText)) kindOf(label).listed++
  }
  // Where headings name the kinds, one mention in a list is too little to add another.
  return [...kinds.values()].filter(({ headed, listed }) => headed || listed >= (headings.size >= 2 ? 2 : 1))
}

/** A heading may be a bare adjective or a singular, so the name of one word is taken from running text. */
function nameOf({ label }: Kind, topic: ReadonlySet<string>, sentences: string[][]): string {
  if (words(label).length > 1) return label
  const uses = sentences.flatMap((sentence) => {
    const at = sentence.findIndex((word) => word.startsWith(label.toLowerCase().replace(/y$/, '')))
    const end = sentence.findIndex((word, place) => place > at && !topic.has(conceptOf(word)))
    return at < 0 ? [] : sentence.slice(at, end < 0 ? undefined : end).join(' ')
  })
  const [commonest] = [...Map.groupBy(uses, (use) => use)].sort(([, a], [, b]) => b.length - a.length)
  if (!commonest || commonest[1].length < 2) return label
  const plurals = uses.filter((use) => /^\w+[^sua]s$/.test(use))
  return (plurals.length > uses.length / 5 ? plurals[0] : commonest[0]) ?? label
}

/**
 * The kinds of a thing that the sources name in their headings and lists, most discussed first. `pertinent` are the
 * hits for the whole question, and a kind that they mention counts for more.
 */
export function discoverKinds(topicText: string, hits: readonly Hit[], pertinent: readonly Hit[]): string[] {
  const topic = concepts(topicText)
  const [key = ''] = topic
  const kinds = collectKinds(hits, topicText)
  const sentences = hits.flatMap((hit) => {
    const weight = pertinent.some(({ text }) => text === hit.text) ? 2 : 1
    return splitSentences(hit.text)
      .filter(({ text }) => concepts(text).has(key))
      .map(({ text }) => ({ hit, weight, words: words(text), order: words(text).map(conceptOf) }))
  })
  // "Pumped storage" names pumped hydro, so long as nothing else is pumped.
  const isOnlyWith = (mark: string) => kinds.filter(({ marks, headed }) => headed && marks[0] === mark).length === 1
  const names = ({ marks }: Kind, order: string[]) =>
    order.some(
      (concept, at) =>
        concept === marks[0] &&
        ((order[at + 1] === key && isOnlyWith(concept)) ||
          marks.every((mark) => order.slice(at, at + 4).includes(mark))),
    )
  const scored = kinds.map((kind) => {
    // A mention of "pumped hydro" is none of "hydro".
    const narrower = kinds.filter(
      ({ marks }) => marks.length > kind.marks.length && kind.marks.every((mark) => marks.includes(mark)),
    )
    const naming = sentences.filter(({ order }) => names(kind, order) && !narrower.some((other) => names(other, order)))
    const mentioned = [...new Map(naming.map(({ hit, weight }) => [hit, weight])).values()].reduce((a, b) => a + b, 0)
    const sources = new Set(naming.map(({ hit }) => hit.source.id)).size
    const standing = (kind.headed ? 1 : 0.4) + 0.15 * Math.min(2, kind.listed) + (kind.marks.length === 2 ? 0.15 : 0)
    return { ...kind, score: (Math.sqrt(mentioned) + sources / 2 + 0.5) * standing }
  })
  const paths = hits.map(({ heading = '' }) => heading.split(' > ').map(bareTitle))
  const areNested = (a: string, b: string) => paths.some((path) => path.includes(a) && path.includes(b))
  const distinct: Kind[] = []
  const ranked = bestFirst(scored)
  for (const broad of ranked) {
    // Where a narrower kind is discussed nearly as much, it is the one that is meant.
    const kind =
      ranked.find(
        ({ marks, score }) =>
          !broad.isFamily &&
          marks.length > broad.marks.length &&
          isWithin(marks, broad.marks) &&
          score >= 0.5 * broad.score,
      ) ?? broad
    if (
      !distinct.some(
        ({ marks, label }) => marks[0] === kind.marks[0] || isWithin(marks, kind.marks) || areNested(label, kind.label),
      )
    )
      distinct.push(kind)
  }
  const written = sentences.map((sentence) => sentence.words)
  return distinct.map((kind) => inSentence(nameOf(kind, topic, written)))
}

function isWithin(a: string[], b: string[]): boolean {
  return a.every((mark) => b.includes(mark)) || b.every((mark) => a.includes(mark))
}
