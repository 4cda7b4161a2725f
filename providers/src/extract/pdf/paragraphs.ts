import { cleanLine, endsSentence, gapBetween, startsListItem } from '../clean.ts'
import type { Block } from '../content.ts'
import { isCaption } from '../tables.ts'
import type { Line } from './lines.ts'
import { tableAt } from './pdfTables.ts'

/** What holds for a whole document. */
type Style = { bodySize: number; words: Set<string> }

function styleOf(lines: readonly Line[]): Style {
  const bySize = [...Map.groupBy(lines, (line) => Math.round(line.size * 2) / 2)]
  const amount = (group: Line[]) => group.reduce((sum, line) => sum + line.text.length, 0)
  const [bodySize = 0] = bySize.sort(([, a], [, b]) => amount(b) - amount(a))[0] ?? []
  const words = lines.flatMap(
    (line) =>
      cleanLine(line.text)
        .toLowerCase()
        .match(/\p{L}+(?:-\p{L}+)?/gu) ?? [],
  )
  return { bodySize, words: new Set(words) }
}

/** Whether a hyphen at a line's end belongs to the word is best told by how the document spells that word elsewhere. */
function joinLines(before: string, after: string, { words }: Style): string {
  const [, head, hyphen] = /(\p{L}*)([-‐\u00AD])$/u.exec(before.slice(-40)) ?? []
  if (!hyphen || before.at(-2) === ' ') return before + gapBetween(before, after) + after
  const [tail] = /^\p{Ll}+/u.exec(after) ?? []
  if (!head || !tail) return before + after
  // "Short- and long-term".
  if (/^(?:and|or|und|oder) /.test(after) && !words.has((head + tail).toLowerCase())) return `${before} ${after}`
  const has = (word: string) => words.has(cleanLine(word).toLowerCase())
  const isCompound = !has(head + tail) && (has(`${head}-${tail}`) || /^\p{Lu}{2,}$/u.test(head))
  return (isCompound ? before : before.slice(0, -1)) + after
}

function startsParagraph(line: Line, above: Line, spacing: number): boolean {
  if (Math.abs(line.size - above.size) > above.size * 0.08) return true
  const isFinished = endsSentence(above.text)
  if (startsListItem(line.text) && (isFinished || !/^[\w(–-]/.test(line.text))) return true
  if (!isFinished && /^\p{Ll}/u.test(line.text)) return false
  const drop = line.y - above.y
  // The top of the next column.
  if (drop < 0) return isFinished || line.left < above.right
  if (drop > Math.max(spacing * 1.25, line.size * 1.3)) return true
  const [firstWord = ''] = line.text.split(' ', 1)
  const hadRoom = above.right + ((firstWord.length + 4) * (line.right - line.left)) / line.text.length < line.right
  const isShort = above.right - above.left < (line.right - line.left) * 0.6
  return (hadRoom && (isFinished || isShort)) || (isFinished && line.left > above.left + line.size * 0.8)
}

function pageBlocks(lines: readonly Line[], style: Style): Block[] {
  const drops = lines
    .map((line, index) => line.y - (lines[index - 1]?.y ?? line.y))
    .filter((drop) => drop > style.bodySize * 0.8)
  const spacing = Math.min(drops.sort((a, b) => a - b)[Math.floor(drops.length / 3)] ?? 0, style.bodySize * 2.4)
  const blocks: Block[] = []
  let above: Line | undefined
  let body: Block | undefined
  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    const last = blocks.at(-1)
    const table = tableAt(lines, index, above && last && isCaption(last.text) ? last.text : undefined)
    const isBody = Math.abs(line.size / style.bodySize - 1) < 0.04
    if (table) {
      blocks.push(...table.blocks)
      index = table.end - 1
    } else if (last && above && !startsParagraph(line, above, (spacing * line.size) / style.bodySize)) {
      last.text = joinLines(last.text, line.text, style)
    } else if (body && isBody && !endsSentence(body.text) && /^\p{Ll}/u.test(line.text)) {
      // A footnote or a figure came between two columns, in the middle of a sentence.
      body.text = joinLines(body.text, line.text, style)
      blocks.push(...blocks.splice(blocks.lastIndexOf(body), 1))
    } else {
      const scale = line.size / style.bodySize
      const isHeading = scale > 1.08 && /\p{L}{2}/u.test(line.text)
      blocks.push({ text: line.text, ...(isHeading && { level: scale > 1.6 ? 1 : scale > 1.25 ? 2 : 3 }) })
    }
    if (isBody) body = table ? undefined : blocks.at(-1)
    above = table ? undefined : line
  }
  // Large type that makes a sentence is a lead or a pull quote.
  return blocks.map((block) => (/[.!。]$/.test(block.text) ? { text: block.text } : block))
}

/** The headings, paragraphs and table rows of each page. */
export function documentBlocks(pages: readonly Line[][]): Block[] {
  const style = styleOf(pages.flat())
  return pages.flatMap((lines, index) => pageBlocks(lines, style).map((block) => ({ ...block, page: index + 1 })))
}
