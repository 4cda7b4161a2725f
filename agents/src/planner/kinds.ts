import type { Hit } from '@scholar-swarm/sdk'
import { bestFirst } from '../evidence/ranking.ts'
import { withoutFacets } from '../question/facets.ts'
import { kindNouns } from '../question/reading.ts'
import { conceptOf, concepts } from '../text/concepts.ts'
import { bareTitle } from '../text/names.ts'
import { splitSentences } from '../text/sentences.ts'
import { isStopWord, shareIn, words } from '../text/terms.ts'
import { inSentence } from '../text/wording.ts'

const kindHeading = new RegExp(String.raw`\b(?:${kindNouns})\b`, 'i')
const listing = /((?:\S+ ){1,7})(?:such as|including|includes?|like|are) ([^.;:]+)/g
const kindNoun = new RegExp(String.raw`^(?:${kindNouns}|systems?|other|outline|overview|general)$`)

type Candidate = { label: string; listed: number; headed: boolean }

/** The headings that stand under one such as "Methods" in a source or section on the topic. */
function headedKinds({ heading = '', source }: Hit, topic: ReadonlySet<string>): string[] {
  const path = heading.split(' > ')
  const at = path.findIndex((each) => kindHeading.test(each))
  const above = concepts([source.title, ...path.slice(0, at + 1)].join(' '))
  return at >= 0 && shareIn(topic, above) > 0.5 ? path.slice(at + 1).map(bareTitle) : []
}

/** The items of a list such as "forms of storage such as A, B and C". */
function listedKinds(sentence: string, topic: ReadonlySet<string>): string[] {
  return [...sentence.replace(/ \([^)]*\)/g, '').matchAll(listing)].flatMap(
    ({ 0: whole, 1: before = '', 2: list = '' }) => {
      const opensList = kindHeading.test(before) || !whole.startsWith(`${before}are `)
      const near = kindHeading.test(before) ? before : before.split(' ').slice(-4).join(' ')
      if (!opensList || shareIn(topic, concepts(near)) <= 0.5) return []
      const items = list.split(/,? (?:and|or) |, /).map((item) => {
        const all = item.replace(/^(?:the|an?) /, '').split(' ')
        const end = all.findIndex((word) => isStopWord(word))
        return all.slice(0, end < 0 ? undefined : end).join(' ')
      })
      return items.length > 1 ? items.filter((item) => item && item.split(' ').length <= 4) : []
    },
  )
}

/** The words that tell a kind from the others: "compress" and "air" in "compressed air energy storage". */
function marksOf(label: string, topic: ReadonlySet<string>): string[] {
  const own = words(withoutFacets(label)).filter((word) => !isStopWord(word) && !kindNoun.test(word))
  return own.map(conceptOf).filter((concept) => !topic.has(concept))
}

/**
 * The kinds of a thing that the sources name, by their headings and their lists, most discussed first. `pertinent`
 * are the hits for the whole question, and a kind that they mention counts for more.
 */
export function discoverKinds(topicText: string, hits: readonly Hit[], pertinent: readonly Hit[]): string[] {
  const topic = concepts(topicText)
  const candidates = new Map<string, Candidate>()
  const note = (label: string, how: 'listed' | 'headed') => {
    const key = marksOf(label, topic).join(' ')
    const known = candidates.get(key) ?? { label, listed: 0, headed: false }
    if (how === 'listed') known.listed++
    else if (!known.headed) Object.assign(known, { label, headed: true })
    if (key) candidates.set(key, known)
  }
  const sentences = hits.flatMap((hit) => {
    for (const label of headedKinds(hit, topic)) note(label, 'headed')
    const weight = pertinent.some(({ text }) => text === hit.text) ? 2 : 1
    const onTopic = splitSentences(hit.text).filter(({ text }) => shareIn(topic, concepts(text)) >= 0.5)
    for (const { text } of onTopic) for (const label of listedKinds(text, topic)) note(label, 'listed')
    return onTopic.map(({ text }) => ({ hit, weight, order: words(text).map(conceptOf) }))
  })
  const scored = [...candidates].map(([key, { label, listed, headed }]) => {
    const marks = key.split(' ')
    const [first = ''] = marks
    // Named right beside the topic, as in "battery storage" or "store hydrogen", and not merely in the same sentence.
    const naming = sentences.filter(({ order }) => {
      const at = order.indexOf(first)
      return at >= 0 && marks.every((mark) => order.slice(at, at + 4).includes(mark))
    })
    const passages = new Map(naming.map(({ hit, weight }) => [hit, weight]))
    const sources = new Set(naming.map(({ hit }) => hit.source.id)).size
    const mentioned = [...passages.values()].reduce((sum, weight) => sum + weight, 0)
    const score = (Math.sqrt(mentioned) + Math.sqrt(sources) + 0.5) * (Number(headed) + Math.min(1, listed / 2))
    return { label, marks, score }
  })
  const kinds: typeof scored = []
  for (const kind of bestFirst(scored)) {
    if (!kinds.some(({ marks }) => marks.some((mark) => kind.marks.includes(mark)))) kinds.push(kind)
  }
  return kinds.map(({ label }) => inSentence(label))
}
