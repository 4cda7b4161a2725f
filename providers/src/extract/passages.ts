import { maxPassageLength } from '@scholar-swarm/sdk'
import { cleanLine, shorten } from './clean.ts'
import type { Block, Cut } from './content.ts'

/** Paragraphs are gathered until a passage is this long. */
const shortLength = 400
/** A longer paragraph is cut between sentences. */
const longLength = 1200

const sentenceEnd = /[.!?؟।]["'”’»)\]]{0,3} (?!\p{Ll})|[。！？]["”」』）]{0,3}/gu
const abbreviation = /(?:^|[\s.(])(?:\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Gen|Sen|Rev|Nos?|Nr|Figs?|Eq|Vol|vs|al|ca|approx)$/u

/** Where to cut a long paragraph: at the sentence end nearest `goal`, else at a space, else anywhere. */
function cutPoint(text: string, goal: number): number {
  let best = 0
  for (const { index, 0: mark } of text.matchAll(sentenceEnd)) {
    if (mark[0] === '.' && abbreviation.test(text.slice(Math.max(0, index - 8), index))) continue
    const end = index + mark.length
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

/** Gathers blocks into passages, none of which crosses a heading or a page. */
export function cutPassages(blocks: readonly Block[]): Cut[] {
  const passages: Cut[] = []
  let above: { text: string; level: number }[] = []
  let heading = ''
  let open: Cut | undefined
  for (const { level, page, ...block } of blocks) {
    const text = cleanLine(block.text)
    if (!text) continue
    // What is styled as a heading but reads as a sentence has something to say.
    if (level !== undefined && text.length <= (/[.。]$/.test(text) ? 60 : 200)) {
      above = [...above.filter((outer) => outer.level < level), { text, level }]
      heading = shorten(above.map((each) => each.text).join(' > '), 300)
      open = undefined
      continue
    }
    for (const piece of pieces(text)) {
      const isWanted = open && open.page === page && (open.text.length < shortLength || piece.length < shortLength / 2)
      if (open && isWanted && open.text.length + piece.length < longLength) {
        open.text += `\n${piece}`
      } else {
        open = { text: piece, ...(heading && { heading }), ...(page && { page }) }
        passages.push(open)
      }
    }
  }
  // An outline has nothing but its headings.
  const isOutline = passages.length === 0 && above.length > 0
  return isOutline ? cutPassages(blocks.map(({ text, page }) => ({ text, page }))) : passages
}
