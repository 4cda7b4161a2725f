import { cleanLine, endsSentence, shorten } from '../clean.ts'
import type { Block } from '../content.ts'
import { isGeneralNote, isOnlyNote, noteInProse } from './notes.ts'

/** What the text around a table says about it. */
export type Context = {
  /** Its title lines, or the sentence that introduces it. */
  caption: string
  /** The nearest statement of its scale. */
  note?: string
  /** The note is one for many tables, so it goes only for figures that are plainly money. */
  isDistant?: boolean
  /** It follows another table with at most a subtitle between them, and shares that table's note. */
  isSibling?: boolean
}

/** How far above a table its introduction and its note are looked for, in characters. */
const reach = 6000
/** How far below it its note is looked for, in paragraphs. */
const reachBelow = 4
const maxTitleLength = 160
const maxTitleLines = 4

const footnote = /^(?:\(\w\) ?\p{L}|[•*†]|notes?:)/iu

type Paragraph = { text: string; isHeading: boolean; page?: number }

function isTitle({ text, isHeading }: Paragraph): boolean {
  if (isHeading || isOnlyNote(text)) return true
  if (text.length > maxTitleLength || !/\p{L}{2}/u.test(text) || footnote.test(text)) return false
  return !endsSentence(text) || /^Tab(?:le|elle|leau|la)\b|\b(?:Inc|Ltd|Corp|Co)\.$/i.test(text)
}

function introduction({ text }: Paragraph): string | undefined {
  const sentences = text.split(/(?<=[\p{Ll}\d)][.!?]) (?=\p{Lu})/u)
  if (text.endsWith(':')) return sentences.at(-1)
  const points = /\b(?:following|below|as follows|this table|folgende\p{L}*|suivante?s?|siguientes?)\b/iu
  return sentences.findLast((each) => points.test(each) && /\b(?:tab(?:le|ell|la)|follows|summar)/i.test(each))
}

/** The paragraphs between a table and the one before it, nearest last. One that was broken up is made whole. */
function paragraphsAbove(blocks: readonly Block[], position: number) {
  const page = blocks[position]?.page ?? 0
  let start = position
  for (let length = 0; length < reach; start--) {
    const block = blocks[start - 1]
    if (!block || block.grid || (block.page ?? 0) < page - 1) break
    length += block.text.length + 1
  }
  const paragraphs: Paragraph[] = []
  for (const block of blocks.slice(start, position)) {
    const [text, last] = [cleanLine(block.text.slice(-reach)), paragraphs.at(-1)]
    const isHeading = block.level !== undefined
    const runsOn = last && !last.isHeading && !isHeading && !endsSentence(last.text) && /^[\p{Ll},]|^\S+$/u.test(text)
    if (runsOn) last.text += ` ${text}`
    else if (text) paragraphs.push({ text, isHeading, page: block.page })
  }
  // A page that opens with a title starts afresh, unless the page before ended by announcing it.
  const onPage = paragraphs.filter((each) => (each.page ?? 0) === page)
  const before = paragraphs.at(-onPage.length - 1)
  const isFresh = onPage[0] && isTitle(onPage[0]) && !isOnlyNote(onPage[0].text) && before && !before.text.endsWith(':')
  return isFresh ? { paragraphs: onPage, followsTable: false } : { paragraphs, followsTable: !!blocks[start - 1]?.grid }
}

function captionOf(paragraphs: readonly Paragraph[]): { titles: string[]; lead?: string; name?: string } {
  const firstTitle = paragraphs.findLastIndex((paragraph) => !isTitle(paragraph)) + 1
  const titles = paragraphs.slice(Math.max(firstTitle, paragraphs.length - maxTitleLines)).map(({ text }) => text)
  const before = paragraphs.slice(0, firstTitle)
  const isNamed = titles.some((title) => !isOnlyNote(title))
  const leads = isNamed ? before.slice(-1).filter(({ text }) => text.endsWith(':')) : before
  const lead = leads.map(introduction).findLast(Boolean)
  return { titles, lead: lead && shorten(lead, 350), name: isNamed ? undefined : before.findLast(isTitle)?.text }
}

/** A note under a table is its own only if it stands alone, and is not the title of the next table. */
function noteBelow(blocks: readonly Block[], position: number): string | undefined {
  const below = blocks.slice(position + 1, position + reachBelow + 3)
  const end = below.findIndex(({ grid, level }) => grid || level !== undefined)
  const count = end < 0 ? reachBelow : below[end]?.grid ? Math.max(0, end - 2) : end
  return below
    .slice(0, count)
    .map(({ text }) => cleanLine(text.slice(0, 400)))
    .filter((text) => isOnlyNote(text) || /^\W{0,3}(?:notes?:|all\b|amounts|figures|alle\b).*[^:]$/i.test(text))
    .map(noteInProse)
    .find(Boolean)
}

/** A note that speaks for all the tables after it: by its words, or by standing under the title of a set of notes. */
function generalNote(blocks: readonly Block[], position: number): string | undefined {
  const text = blocks[position]?.text.slice(0, reach) ?? ''
  const isUnderTitle = blocks
    .slice(Math.max(0, position - 2), position + 1)
    .some((each) => /^notes to\b/i.test(each.text))
  if (!isUnderTitle && !isGeneralNote(text)) return undefined
  const note = noteInProse(text)
  return note && (isGeneralNote(note) || (isUnderTitle && text.length <= maxTitleLength)) ? note : undefined
}

/** The context of each table among a document's blocks, by its position. */
export function contextsOf(blocks: readonly Block[]): Map<number, Context> {
  const contexts = new Map<number, Context>()
  let general: { note: string; level: number } | undefined
  let previous: (Context & { lead?: string }) | undefined
  let level = 0
  for (const [position, block] of blocks.entries()) {
    if (!block.grid) {
      level = block.level ?? level
      const note = generalNote(blocks, position)
      if (note) general = { note, level }
      else if (general && level < general.level) general = undefined
      continue
    }
    const { paragraphs, followsTable } = paragraphsAbove(blocks, position)
    while (followsTable && footnote.test(paragraphs[0]?.text ?? '') && !paragraphs[0]?.text.endsWith(':'))
      paragraphs.shift()
    const { titles, lead, name } = captionOf(paragraphs)
    const note = paragraphs.map(({ text }) => noteInProse(text)).findLast(Boolean) ?? noteBelow(blocks, position)
    // A table that follows another with only a subtitle between them shares its introduction.
    const isSubtitled =
      previous?.lead && (/\btables\b/i.test(previous.lead) || !paragraphs.some((each) => each.isHeading))
    const isSibling =
      followsTable && !note && paragraphs.length === titles.length && (isSubtitled || titles.length === 0)
    const sibling = isSibling ? previous : undefined
    const shared = titles.length > 0 ? sibling?.lead : sibling?.caption
    const caption = [shared, name, lead, ...titles].filter(Boolean).join(' — ')
    previous = {
      caption,
      note: note ?? general?.note,
      isDistant: !note,
      isSibling: !!sibling,
      lead: lead ?? sibling?.lead,
    }
    contexts.set(position, previous)
  }
  return contexts
}
