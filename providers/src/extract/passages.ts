import { maxPassageLength } from '@scholar-swarm/sdk'
import { cleanLine, shorten } from './clean.ts'
import type { Block, Cut } from './content.ts'
import { sentenceEnds } from './sentences.ts'
import { tableCutter } from './tables/cuts.ts'

/** Paragraphs are gathered until a passage is this long. */
const shortLength = 400
/** A longer paragraph is cut between sentences. */
const longLength = 1200
const maxPathLength = 300

/** Where to cut a long paragraph: at the sentence end nearest `goal`, else at a space, else anywhere. */
function cutPoint(text: string, goal: number): number {
  let best = 0
  for (const end of sentenceEnds(text)) {
    if (best === 0 || Math.abs(end - goal) < Math.abs(best - goal)) best = end
  }
  if (best > 0) return best
  if (text.length < maxPassageLength) return text.length
  const space = Math.max(text.lastIndexOf('; ', longLength) + 1, 0) || text.lastIndexOf(' ', longLength)
  if (space >= shortLength) return space
  return /[\uDC00-\uDFFF]/.test(text.charAt(longLength)) ? longLength - 1 : longLength
}

function* pieces(paragraph: string): Generator<string> {
  let start = 0
  while (paragraph.length - start > longLength) {
    const left = paragraph.length - start
    const end = start + cutPoint(paragraph.slice(start, start + maxPassageLength), left / Math.ceil(left / longLength))
    yield paragraph.slice(start, end).trim()
    start = end
  }
  if (start < paragraph.length) yield paragraph.slice(start).trim()
}

/** Whether a block is a heading with nothing under it. */
export function headsNothing(blocks: readonly Block[], position: number): boolean {
  const [level, next] = [blocks[position]?.level, blocks[position + 1]]
  return level !== undefined && (!next || (next.level ?? Infinity) <= level)
}

/** What is styled as a heading may still be something to quote: a lead sentence, or a key figure in large type. */
function isStatement(heading: string, isAlone: boolean): boolean {
  if (isAlone && (/\s\S*\d/.test(heading) || heading.split(' ').length > 4)) return true
  return heading.length > (/[.。]$/.test(heading) ? 60 : 200)
}

/** The innermost heading says the most, so a path that is too long loses the ends of its longest headings. */
function pathOf(headings: readonly string[]): string {
  const within = (length: number) => headings.map((heading) => shorten(heading, length)).join(' > ')
  let length = maxPathLength
  while (length > 20 && within(length).length > maxPathLength) length -= 10
  return shorten(within(length), maxPathLength)
}

/** Gathers blocks into passages, none of which crosses a heading, a page or the edge of a quotation. */
export function cutPassages(blocks: readonly Block[], language?: string): Cut[] {
  const passages: Cut[] = []
  let above: { text: string; level: number }[] = []
  let heading = ''
  let open: Cut | undefined
  const cutTable = tableCutter(blocks, pieces, language)
  for (const [position, { level, page, quoted, ...block }] of blocks.entries()) {
    const text = cleanLine(block.text)
    if (block.grid) {
      for (const cut of cutTable(position))
        passages.push({ ...(heading && { heading }), ...(page && { page }), ...(quoted && { quoted }), ...cut })
      open = undefined
      continue
    }
    if (!text) continue
    if (level !== undefined && !isStatement(text, headsNothing(blocks, position))) {
      above = [...above.filter((outer) => outer.level < level), { text, level }]
      heading = pathOf(above.map((each) => each.text))
      open = undefined
      continue
    }
    for (const piece of pieces(text)) {
      const isAlike = open && open.page === page && open.quoted === quoted
      const isWanted = open && isAlike && (open.text.length < shortLength || piece.length < shortLength / 2)
      if (open && isWanted && open.text.length + piece.length < longLength) {
        open.text += `\n${piece}`
      } else {
        open = { text: piece, ...(heading && { heading }), ...(page && { page }), ...(quoted && { quoted }) }
        passages.push(open)
      }
    }
  }
  // An outline has nothing but its headings.
  const isOutline = passages.length === 0 && above.length > 0
  return isOutline ? cutPassages(blocks.map(({ text, page }) => ({ text, page }))) : passages
}
