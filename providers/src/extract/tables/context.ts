import { cleanLine, endsSentence, shorten } from '../clean.ts'
import type { Block } from '../content.ts'
import { isGeneralNote, isOnlyNote, noteInProse } from './notes.ts'

/** What the text around a table says about it. */
export type Context = {
  /** Its title lines, or the sentence that introduces it. */
  caption: string
  /** The nearest statement of its scale. */
  note?: string
}

/** How far from a table its introduction and its note are looked for, in characters. */
const reach = 6000
const maxTitleLength = 160
const maxTitleLines = 4

type Paragraph = { text: string; isHeading: boolean }

function isTitle({ text, isHeading }: Paragraph): boolean {
  if (text.length > maxTitleLength || !/\p{L}{2}/u.test(text) || (/^(?:\(\d\)|[•*]|notes?:)/i.test(text) && !isHeading))
    return false
  return (
    isHeading ||
    !endsSentence(text) ||
    /^Tab(?:le|elle|leau|la)\b|\b(?:Inc|Ltd|Corp|Co)\.$/i.test(text) ||
    isOnlyNote(text)
  )
}

function introduction(text: string): string | undefined {
  const sentences = text.split(/(?<=[\p{Ll}\d)][.!?]) (?=\p{Lu})/u)
  const points = /\b(?:following|below|as follows|this table|folgende\p{L}*|suivante?s?|siguientes?)\b/iu
  if (text.endsWith(':')) return sentences.at(-1)
  return sentences.findLast(
    (sentence) => points.test(sentence) && /\b(?:tab(?:le|ell|la)|follows|summar)/i.test(sentence),
  )
}

/** The paragraphs between a table and the one before it, nearest last. A paragraph that was broken up is made whole. */
function paragraphsAbove(
  blocks: readonly Block[],
  position: number,
): { paragraphs: Paragraph[]; followsTable: boolean } {
  let start = position
  const page = blocks[position]?.page ?? 0
  for (let length = 0; start > 0 && length < reach; start--) {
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
    else if (text) paragraphs.push({ text, isHeading })
  }
  return { paragraphs, followsTable: blocks[start - 1]?.grid !== undefined }
}

function captionOf(paragraphs: readonly Paragraph[]): string {
  const firstTitle = paragraphs.findLastIndex((paragraph) => !isTitle(paragraph)) + 1
  const titles = paragraphs
    .slice(firstTitle)
    .slice(-maxTitleLines)
    .map(({ text }) => text)
  const before = paragraphs.slice(0, firstTitle)
  const isNamed = titles.some((title) => !isOnlyNote(title))
  const lead = (isNamed ? before.slice(-1).filter(({ text }) => text.endsWith(':')) : before)
    .map(({ text }) => introduction(text))
    .findLast(Boolean)
  const name = isNamed ? undefined : before.findLast(isTitle)?.text
  return [name, lead && shorten(lead, 350), ...titles].filter(Boolean).join(' — ')
}

/** A note under a table is its own only if it stands alone, and no other table follows at once. */
function noteBelow(blocks: readonly Block[], position: number): string | undefined {
  const below = blocks.slice(position + 1, position + 5)
  const end = below.findIndex(({ grid, level }) => grid || level !== undefined)
  const own =
    end < 0
      ? below.slice(0, -1).concat(below.length < 4 ? below.slice(-1) : [])
      : below.slice(0, below[end]?.grid ? Math.max(0, end - 2) : end)
  return own
    .map(({ text }) => cleanLine(text.slice(0, 400)))
    .filter(
      (text) =>
        !text.endsWith(':') && (isOnlyNote(text) || /^\W{0,3}(?:notes?\b|all\b|amounts|figures|alle\b)/i.test(text)),
    )
    .map(noteInProse)
    .find(Boolean)
}

/** The context of each table among a document's blocks, by its position. */
export function contextsOf(blocks: readonly Block[]): Map<number, Context> {
  const contexts = new Map<number, Context>()
  let general: string | undefined
  let previous: Context | undefined
  for (const [position, block] of blocks.entries()) {
    if (!block.grid) {
      const note = isGeneralNote(block.text) ? noteInProse(block.text.slice(0, reach)) : undefined
      if (note && isGeneralNote(note)) general = note
      continue
    }
    const { paragraphs, followsTable } = paragraphsAbove(blocks, position)
    // A table that follows another with no more than a subtitle between them shares its introduction.
    const sibling =
      followsTable && paragraphs.length < 2 && paragraphs.every((each) => isTitle(each) && !each.isHeading)
        ? previous
        : undefined
    const note =
      paragraphs.map(({ text }) => noteInProse(text)).findLast(Boolean) ??
      noteBelow(blocks, position) ??
      sibling?.note ??
      general
    const caption = captionOf(paragraphs)
    contexts.set(position, { caption: [sibling?.caption, caption].filter(Boolean).join(' — '), note })
    previous = sibling ?? { caption, note }
  }
  return contexts
}
