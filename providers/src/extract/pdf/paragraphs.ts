import { cleanLine, endsSentence, gapBetween, startsListItem } from '../clean.ts'
import { hangsOn, isUnfinished, startsMidSentence } from '../sentences.ts'
import { kindOf } from './filing.ts'
import type { Line } from './lines.ts'
import { isBodySize, type Style, standsOut } from './style.ts'
import { pageTables, type TableBlock } from './tables/pageTables.ts'

/** A block with the lines that it was set in. A table's blocks have none. */
export type Paragraph = TableBlock & { lines?: Line[] }

/** Whether a hyphen at a line's end belongs to the word is best told by how the document spells that word elsewhere. */
export function joinLines(before: string, after: string, { words }: Style): string {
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

/** A bullet or a number that hangs in the margin. */
function isItem({ cells: [marker, text] }: Line): boolean {
  return (
    !!marker &&
    !!text &&
    /^(?:[^\p{L}\d$€£]|o|\(?(?:\d{1,3}|\p{L}|[ivxIVX]{2,4})[.)]|\d+(?:\.\d+)+\.?)$/u.test(marker.text)
  )
}

/** What is ticked or filled in must not run on into the next question. */
function isOfForm({ text, cells }: Line): boolean {
  return /^[☐☑] /.test(text) || cells.some(({ runs }) => runs?.some(({ isEntry }) => isEntry))
}

function startsParagraph(line: Line, above: Line, spacing: number): boolean {
  if (Math.abs(line.size - above.size) > above.size * 0.08 || isItem(line)) return true
  const isFinished = endsSentence(above.text)
  const endsItem = isFinished || /;(?: and| or)?$/.test(above.text.slice(-5))
  if (startsListItem(line.text) && (endsItem || !/^[\w(–-]/.test(line.text))) return true
  if (/^\p{Ll}/u.test(line.text) && isUnfinished(above.text)) return false
  if (isOfForm(line) || isOfForm(above)) return true
  const drop = line.y - above.y
  // The top of the next column.
  if (drop < 0) return isFinished || line.left < above.right
  if (drop > Math.max(spacing * 1.25, line.size * 1.3)) return true
  const [firstWord = ''] = line.text.split(' ', 1)
  const hadRoom = above.right + ((firstWord.length + 4) * (line.right - line.left)) / line.text.length < line.right
  const isShort = above.right - above.left < (line.right - line.left) * 0.6
  return (
    (hadRoom && (isFinished || (isShort && !hangsOn(above.text, line.text)))) ||
    (isFinished && line.left > above.left + line.size * 0.8)
  )
}

/** A heading often stands as close to its text as any two lines do, so that only its font or its wording parts them. */
function partsFromHeading(line: Line, above: readonly Line[], style: Style): boolean {
  const last = above.at(-1)
  if (!last || /^\p{Ll}/u.test(line.text)) return false
  const isCentred =
    Math.abs(line.left + line.right - last.left - last.right) < line.size &&
    Math.abs(line.left - last.left) > line.size * 0.05
  const isNamed = (each: Line) =>
    (isCentred || standsOut(each, style) || !/\p{Ll}/u.test(each.text)) && kindOf(each.text)
  if (above.length === 1 && kindOf(last.text) === 'exhibit') return true
  if (isNamed(last) && (line.text.startsWith('(') || line.y - last.y > line.size * 1.5)) return true
  if (above.every((each) => standsOut(each, style))) return line.font !== last.font || !!isNamed(line)
  const isRunIn = line.font !== style.font && /[.:–—]$/.test(line.lead ?? '')
  return (
    ((isRunIn || standsOut(line, style)) && endsSentence(last.text)) ||
    (above.length === 1 && isNamed(line) === 'statement')
  )
}

/** The distance between the lines of a paragraph. A table's rows stand further apart, so prose decides if it can. */
function spacingOf(lines: readonly Line[], style: Style): number {
  const steps = lines
    .map((line, index) => ({ line, drop: (lines[index + 1]?.y ?? 0) - line.y }))
    .filter(({ drop }) => drop > style.size * 0.8)
  const inProse = steps.filter(
    ({ line }) =>
      line.cells.length === 1 && line.text.length > 60 && isBodySize(line, style) && !endsSentence(line.text),
  )
  const drops = (inProse.length >= 2 ? inProse : steps).map(({ drop }) => drop).sort((a, b) => a - b)
  return Math.min(drops[Math.floor(drops.length / 3)] ?? 0, style.size * 2.4)
}

/** A footnote's mark may be raised clear of its line. */
function isMarkOf(paragraph: Paragraph, above: Line, line: Line): boolean {
  const isBeside = line.left > above.right && Math.abs(line.y - above.y) < line.size * 1.2
  return isBeside && /^(?:\(\w{1,2}\)|[*†‡+•]{1,3})$/.test(paragraph.text)
}

/** The paragraphs and table rows of a page. */
export function pageParagraphs(lines: readonly Line[], style: Style): Paragraph[] {
  const spacing = spacingOf(lines, style)
  const blocks: Paragraph[] = []
  const extend = (paragraph: Paragraph, line: Line) => {
    paragraph.text = joinLines(paragraph.text, line.text, style)
    paragraph.lines?.push(line)
  }
  // A statement's title may stand as close to its table as a header does.
  const top = lines.slice(0, 4).findIndex(({ text, cells }) => cells.length === 1 && kindOf(text) === 'statement') + 1
  const tables = pageTables(lines.slice(top), (before, after) => joinLines(before, after, style))
  let above: Line | undefined
  let body: Paragraph | undefined
  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    const last = blocks.at(-1)
    const table = tables.get(index - top)
    const isBody = isBodySize(line, style)
    if (table) {
      blocks.push(table.block)
      index = top + table.end - 1
    } else if (last?.lines && above && isMarkOf(last, above, line)) {
      Object.assign(last, { text: `${last.text} ${line.text}`, lines: [line] })
    } else if (
      last?.lines &&
      above &&
      !startsParagraph(line, above, (spacing * line.size) / style.size) &&
      !partsFromHeading(line, last.lines, style)
    ) {
      extend(last, line)
    } else if (body && isBody && !endsSentence(body.text) && startsMidSentence(line.text) && !isItem(line)) {
      // A footnote or a figure came between two columns, in the middle of a sentence.
      extend(body, line)
      blocks.push(...blocks.splice(blocks.lastIndexOf(body), 1))
    } else blocks.push({ text: line.text, lines: [line] })
    if (isBody) body = table ? undefined : blocks.at(-1)
    above = table ? undefined : line
  }
  // Tagged figures and links are drawn apart from the punctuation that follows them.
  for (const block of blocks)
    if (block.lines) block.text = block.text.replace(/(?<=[^\s.]) (?=[,.)](?: (?!\.)|$))/g, '')
  return blocks
}
