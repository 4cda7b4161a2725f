// Turns what Tesseract has read into the runs that a PDF's page would have had.
import { gapBetween } from '../clean.ts'
import type { Run } from '../pdf/run.ts'
import type { TextLine, Word } from './tesseract.ts'

/** A line that Tesseract is less sure of is a drawing, a stain or handwriting. */
const sureLine = 60
/** No dictionary puts a figure right, so a doubtful one is not given at all. */
const sureFigure = 55
const illegibleMark = '[illegible]'
/** In points. Every page is scaled so that its ordinary type has this size. */
const bodySize = 10

const lengthOf = (words: readonly Word[]) => words.reduce((sum, { text }) => sum + text.length, 0)
const medianOf = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0

export function confidenceOf(words: readonly Word[]): number {
  return words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (lengthOf(words) || 1)
}

/** How many letters and digits were read with confidence. */
export function yieldOf(blocks: readonly TextLine[][]): number {
  const words = blocks.flat().flatMap((line) => line.words)
  return lengthOf(words.filter(({ text, confidence }) => confidence > 75 && /[\p{L}\d]/u.test(text)))
}

const baselineOf = ({ baseline }: TextLine) => (baseline.y0 + baseline.y1) / 2
const leftOf = ({ words }: TextLine) => Math.min(...words.map(({ bbox }) => bbox.x0))
const isProse = (block: readonly TextLine[]) => medianOf(block.map(({ words }) => lengthOf(words))) >= 22

/** Whether a page has columns of prose, which must not be read straight across. */
export function hasColumns(blocks: readonly TextLine[][]): boolean {
  const prose = blocks.filter((block) => block.length > 2 && isProse(block))
  const isBeside = (a: TextLine, b: TextLine) => Math.abs(baselineOf(a) - baselineOf(b)) < a.rowAttributes.rowHeight
  return prose.some((block, at) =>
    prose.slice(at + 1).some((other) => block.filter((line) => other.some((each) => isBeside(line, each))).length > 2),
  )
}

/** Whether a page may hold a table or a form, whose lone figures are easily missed among blocks. */
export function hasCells(blocks: readonly TextLine[][]): boolean {
  const lines = blocks.flat()
  const isSpread = ({ words, rowAttributes }: TextLine) =>
    words.some(({ bbox }, at) => bbox.x0 - (words[at - 1]?.bbox.x1 ?? Infinity) > rowAttributes.rowHeight * 2)
  const short = blocks
    .filter((block) => !isProse(block))
    .flat()
    .filter(({ words }) => confidenceOf(words) > sureLine)
  return lines.filter(isSpread).length >= 2 || (short.length >= 4 && short.length * 5 > lines.length)
}

/** Tesseract gives a table column by column. Each short line goes back behind the one that it stands beside. */
function inRows(blocks: readonly TextLine[][]): TextLine[][] {
  const rows: { lines: TextLine[]; isProse: boolean }[] = []
  for (const block of blocks) {
    const isText = isProse(block)
    for (const line of block) {
      const isFigures = line.words.every(({ text }) => !/\p{L}{2}/u.test(text))
      const row = rows.findLast(
        ({ lines: [first], isProse }) =>
          first &&
          !isText &&
          (isFigures || !isProse) &&
          Math.abs(baselineOf(first) - baselineOf(line)) < first.rowAttributes.rowHeight * 0.4,
      )
      if (row) row.lines.push(line)
      else rows.push({ lines: [line], isProse: isText })
    }
  }
  return rows.map(({ lines }) => lines.sort((a, b) => leftOf(a) - leftOf(b)))
}

/** A table's upright rules are read as these. */
const isRule = ({ text }: Word) => /^[|¦[\]_]+$/.test(text)

/** A comma is easily read as a point, and the reverse. One 7.934 among figures like 8,949 would be wrong a thousandfold. */
function oddFigureAmong(words: readonly Word[]): RegExp | undefined {
  const [commas, points] = [/^\D*[1-9]\d{0,2},\d{3}\D*$/, /^\D*[1-9]\d{0,2}\.\d{3}[^\d%]*$/]
  const count = (pattern: RegExp) => words.filter(({ text }) => pattern.test(text)).length
  if (count(commas) >= count(points) * 4) return points
  return count(points) >= count(commas) * 4 ? commas : undefined
}

export function runsIn(blocks: readonly TextLine[][]): { runs: Run[]; hasIllegible: boolean } {
  const cleaned = blocks.map((block) =>
    block.map((line) => ({ ...line, words: line.words.filter((word) => !isRule(word)) })),
  )
  const isSure = ({ words }: TextLine) =>
    confidenceOf(words) >= sureLine && words.some(({ text }) => /[\p{L}\d]/u.test(text))
  // A line that is lost inside a paragraph leaves a mark, or the lines around it would read as one sentence.
  const sure = cleaned.map((block) =>
    block.flatMap((line, at) => {
      const [first, last] = [line.words[0], line.words.at(-1)]
      if (isSure(line)) return line
      if (!first || !last || !block.slice(0, at).some(isSure) || !block.slice(at + 1).some(isSure)) return []
      return { ...line, words: [{ text: illegibleMark, confidence: 0, bbox: { ...first.bbox, x1: last.bbox.x1 } }] }
    }),
  )
  const oddFigure = oddFigureAmong(sure.flat().flatMap(({ words }) => words))
  const usual = medianOf(sure.flat().flatMap(({ words, rowAttributes }) => words.map(() => rowAttributes.rowHeight)))
  const scale = (bodySize * 0.92) / usual
  let hasIllegible = cleaned
    .flat()
    .some((line) => !isSure(line) && (lengthOf(line.words) > 15 || line.words.some(({ text }) => /\d\d/.test(text))))
  const runs: Run[] = []
  for (const lines of inRows(sure)) {
    const [first] = lines
    if (!first) continue
    // The height of a line is only roughly known.
    const ratio = first.rowAttributes.rowHeight / usual
    const size = ratio > 1.3 || ratio < 0.7 ? Math.round(bodySize * ratio) : bodySize
    const y = baselineOf(first) * scale
    let run: Run | undefined
    for (const { text: read, confidence, bbox } of lines.flatMap(({ words }) => words)) {
      const isDoubtful = (confidence < sureFigure && /\d/.test(read)) || oddFigure?.test(read) === true
      const text = isDoubtful ? illegibleMark : read.replace(/^\||\|$/g, '')
      const [left, right] = [bbox.x0 * scale, bbox.x1 * scale]
      hasIllegible ||= text === illegibleMark
      if (run && Math.max(left - run.right, run.left - right) < size * 0.8) {
        run.text += gapBetween(run.text, text) + text
        run.left = Math.min(run.left, left)
        run.right = Math.max(run.right, right)
      } else {
        run = { text, left, right, y, size }
        runs.push(run)
      }
    }
  }
  return { runs, hasIllegible }
}
