import { headsNothing } from '../passages.ts'
import type { Kind } from './filing.ts'
import { isProse, type Look, type Marked } from './headings.ts'

/** Compared from the left. The lower rank is the outer heading. */
type Rank = number[]

const continued = /[\s,–—-]*(?:\(cont(?:inued|'d|’d|\.)\)|[–—-] ?continued)$/i

const tiers: Record<Kind, number> = { part: 1, exhibit: 1, item: 2, statement: 3, report: 3, note: 3, signatures: 3 }
const lowestTier = 4

function outranks(a: Rank, b: Rank): boolean {
  return (a.map((value, at) => value - (b[at] ?? 0)).find(Boolean) ?? 0) < 0
}

function rankOf(text: string, look: Look, strength: number): Rank {
  // "References" ranks with "7 Results" if it is as large. In small type, a heading without a number is the lower.
  const depth = /^\d{1,2}(?:\.\d{1,2})*(?=\.? )/.exec(text)?.[0].split('.').length ?? (look.isLarge ? 1 : 9)
  return [lowestTier, +look.isRunIn, -Math.round(look.size), depth, -look.isCentred, -look.isCapitals, -strength]
}

/** Tells bold from italic by use: the stronger font heads statements and notes, and stands straight above the other. */
function fontStrengths(blocks: readonly Marked[]): Map<string | undefined, number> {
  const strengths = new Map<string | undefined, number>()
  const add = (font: string | undefined, by: number) => strengths.set(font, (strengths.get(font) ?? 0) + by)
  for (const [index, { look }] of blocks.entries()) {
    const below = blocks[index + 1]?.look
    if (look?.kind === 'statement' || look?.kind === 'note') add(look.font, 1)
    if (!look || !below || look.kind || below.kind || below.isRunIn || look.font === below.font) continue
    add(look.font, 1)
    add(below.font, -1)
  }
  return strengths
}

/** The title, the authors and a form's boxes are set like headings, but no section stands under them. */
function unmarkCover([cover = [], ...rest]: readonly Marked[][], isFiling: boolean): void {
  if (rest.length < 2) return
  const key = (look: Look) => `${Math.round(look.size)} ${look.font}`
  const later = new Set(rest.flat().flatMap(({ look }) => (look ? key(look) : [])))
  const opening = cover.findIndex((block) =>
    isFiling ? block.look?.kind === 'item' : isProse(block) || !(block.lines || block.look),
  )
  for (const [index, block] of cover.entries()) {
    if (!block.look || (opening >= 0 && index >= opening - 1 && later.has(key(block.look)))) continue
    // A run-in heading has no lines, and goes back to the head of its paragraph.
    const next = cover[index + 1]
    if (block.look.isRunIn && next) {
      if (!next.text.startsWith(block.text)) next.text = `${block.text}. ${next.text}`
      block.text = ''
    }
    block.look = undefined
  }
}

/** The filer's name stands above each statement, and would end the section before it. */
function emptyFilerLines(pages: readonly Marked[][]): void {
  const above = pages.flatMap(([first, second]) =>
    first?.lines && !first.look?.kind && second?.look?.kind ? first : [],
  )
  for (const same of Map.groupBy(above, ({ text }) => text).values()) {
    if (same.length >= 3) for (const block of same) Object.assign(block, { text: '', look: undefined })
  }
}

/** Gives each heading its `level`, and empties those that only repeat an open one or name the filer. */
export function rankHeadings(pages: readonly Marked[][]): void {
  const blocks = pages.flat()
  const isFiling = blocks.filter(({ look }) => look?.kind === 'item').length >= 3
  unmarkCover(pages, isFiling)
  if (isFiling) emptyFilerLines(pages)
  const strengths = fontStrengths(blocks)
  let open: { text: string; rank: Rank; kind?: Kind }[] = []
  let lastNote = 0

  /** The notes to the statements may have bare numbers, and a statement's name may also head a paragraph about it. */
  function kindAt({ text, look }: Marked, position: number): Kind | undefined {
    if (!isFiling || look?.isRunIn) return undefined
    if (look?.kind === 'statement') {
      const isTitle = position < 4 && !open.some(({ kind }) => kind === 'note')
      if (isTitle) lastNote = 0
      return isTitle ? 'statement' : undefined
    }
    const isInStatements = open.some(({ kind }) => kind === 'statement' || kind === 'note')
    const number = Number(/^\(?(\d{1,2})[.)] /.exec(text)?.[1])
    if (!isInStatements || !(number > lastNote && number <= lastNote + 2)) return look?.kind
    lastNote = number
    return 'note'
  }

  for (const page of pages) {
    for (const [position, block] of page.entries()) {
      const { look } = block
      if (!look) continue
      const text = block.text.replace(continued, '')
      const kind = kindAt(block, position)
      const isRepeat =
        (text !== block.text || position === 0) &&
        open.some((each) => each.text === text && (kind || text !== block.text))
      if (isRepeat) {
        block.text = ''
        continue
      }
      const rank = kind ? [tiers[kind]] : rankOf(text, look, strengths.get(look.font) ?? 0)
      // What follows the signature pages is attached, whether or not it is labelled as an exhibit.
      if (position === 0 && open[0]?.kind === 'signatures') open = []
      open =
        kind === 'signatures' && !open.some((each) => each.kind === 'exhibit')
          ? []
          : open.filter((outer) => outranks(outer.rank, rank))
      block.text = text
      block.level = open.push({ text, rank, kind })
    }
  }
  // A bold line with nothing under it is a name or a value.
  const kept = blocks.filter(({ text }) => text)
  for (const block of kept.filter(({ look }, at) => !look?.kind && !look?.isLarge && headsNothing(kept, at)))
    delete block.level
}
