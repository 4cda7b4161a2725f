import { superscript } from '../../clean.ts'
import { isEntry } from '../../grid.ts'
import type { Line } from '../lines.ts'
import { isNoteMark, isRaisedOver } from '../raised.ts'
import type { Run } from '../run.ts'

export type Span = { left: number; right: number }

/** The text of one cell on one line. A figure's span leaves out its currency sign, which may stand far to its left. */
export type Piece = Run & { isValue: boolean; signLeft?: number; words: Word[] }

/** `gap` is the space before it, in multiples of the font size. Inside a run its place is an estimate. */
type Word = Run & { gap: number }

/** In multiples of the font size. */
const space = 0.25
const figureGap = 0.55
const cellGap = 0.95

const noteMark = /^(?:(?:\(\w{1,2}\)|\(\w{1,2}(?:, ?\w{1,2})+\)|[*†‡]+),? ?)+$|^[(),]$/
const currency = /^[A-Z]{0,3}\p{Sc}$/u

export function overlap(a: Span, b: Span): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left)
}

export function centreOf({ left, right }: Span): number {
  return (left + right) / 2
}

/** A number or a dash, with no words but its unit. Words beside a number are more often a label or a header. */
function isValue(text: string): boolean {
  const isWorded = /\d.*\p{L}{4}/u.test(text) && !/\d\.\d|illion$/.test(text)
  return isEntry(text) && !isWorded && !/\d,$|^\d+\.$/.test(text)
}

/** Whether a whole line is the mark of a footnote, set apart from the words that it belongs to. */
export function isLoneMark(line: Line, before: Line | undefined): boolean {
  return before !== undefined && line.size < before.size * 0.8 && line.text.length < 20 && noteMark.test(line.text)
}

function widthOf(text: string): number {
  return text.length - (text.match(/[ .,:;'’()ijlt]/g)?.length ?? 0) / 2
}

/** Leaders part a label from its figure as a gap does. A currency sign is a word of its own. */
function wordsIn(run: Run, before: number): Word[] {
  const unit = (run.right - run.left) / (widthOf(run.text) || 1)
  const words: Word[] = []
  let [end, offset, isAfterLeader] = [0, 0, false]
  for (const { 0: text, index } of run.text.matchAll(
    /(?: ?[.…_]){3,}|[A-Z]{0,3}\p{Sc}|(?:(?!\p{Sc}|(?:\. ?){3})\S)+/gu,
  )) {
    const left = run.left + (offset + widthOf(run.text.slice(end, index))) * unit
    const gap = isAfterLeader ? Infinity : end === 0 ? (left - before) / run.size : index > end ? space : 0
    offset += widthOf(run.text.slice(end, index + text.length))
    end = index + text.length
    isAfterLeader = /^[ .…_]{3,}$/.test(text)
    if (!isAfterLeader) words.push({ ...run, text, left, right: run.left + offset * unit, gap })
  }
  return words
}

function wordsOf(line: Line): Word[] {
  const runs = line.cells.flatMap((cell) => cell.runs ?? cell)
  const { size, y } = runs.reduce((largest, run) => (run.size > largest.size ? run : largest))
  const words: Word[] = []
  let isInMark = false
  let end = -Infinity
  for (const run of runs) {
    const [text, before] = [run.text.trim(), end]
    end = run.right
    const isRaised = run.size < size * 0.88 && y - run.y > size * 0.12 && y - run.y < size * 0.6
    if ((isRaised || run.size < size * 0.75) && (isInMark || noteMark.test(text))) {
      isInMark = text === '(' || (isInMark && !text.endsWith(')'))
      continue
    }
    isInMark = false
    const last = words.at(-1)
    if (isRaised && last && isNoteMark(text, last.text)) continue
    if (last && /^\d{1,2}$/.test(text) && (isRaised || (run.left - before < 1 && isRaisedOver(run, last))))
      last.text += superscript(text)
    else words.push(...wordsIn(run, before))
  }
  return words
}

export function pieceOf(words: readonly Word[]): Piece {
  const text = words.map((word, at) => (at > 0 && word.gap > 0.12 ? ` ${word.text}` : word.text)).join('')
  const main = words.reduce((longest, word) => (word.text.length > longest.text.length ? word : longest))
  const [left, right] = [words[0]?.left ?? 0, words.at(-1)?.right ?? 0]
  const signed = currency.test(words[0]?.text ?? '') && words.length > 1
  const closed = text.replace(/(?<=^[A-Z]{0,3}\p{Sc}|\() | (?=[)%])/gu, '')
  return isValue(closed)
    ? {
        ...main,
        text: closed,
        left: signed ? (words[1]?.left ?? left) : left,
        right,
        signLeft: left,
        isValue: true,
        words: [...words],
      }
    : { ...main, text, left, right, isValue: false, words: [...words] }
}

/** Parts a line into cells. Figures may stand closer together than words do, and their signs further off. */
export function piecesOf(line: Line): Piece[] {
  const words = wordsOf(line)
  const groups: Word[][] = []
  const isNumeric = (word?: Word) => word !== undefined && /^(?:[-–—−(]*[\d.,]*\d[)%]*|[-–—]+%?|[)%]+)$/.test(word.text)
  let hasWords = false
  for (const [at, word] of words.entries()) {
    const [last, next] = [words[at - 1], words[at + 1]]
    const group = groups.at(-1)
    const opens = currency.test(word.text) && (isNumeric(next) || next?.text === '(')
    const isAfterOpener =
      last &&
      !hasWords &&
      /^(?:[A-Z]{0,3}\p{Sc}|\()$/u.test(last.text) &&
      (isNumeric(word) || word.text === '(') &&
      !/^[)%]/.test(word.text)
    const closes =
      /^[)%]+$/.test(word.text) &&
      isNumeric(last) &&
      !hasWords &&
      word.gap < 2 &&
      !(next && /^\p{L}/u.test(next.text) && next.gap < figureGap)
    // "1 234" is one figure where thousands are parted by a space.
    const isGroupOfDigits =
      /^\d{3}(?:[.,]\d+)?[)%]*$/.test(word.text) && /^\D*\d{1,3}$/.test(last?.text ?? '') && word.gap < 0.4
    const isMark = /^\(\d\d?\)$/.test(word.text) && word.gap < 0.4
    const isRange = /^[-–]$/.test(word.text) || /^[-–]$/.test(last?.text ?? '')
    const isNextFigure =
      !hasWords &&
      isNumeric(last) &&
      (opens || (isNumeric(word) && word.gap > 0.12 && !isGroupOfDigits && !isRange && !isMark))
    const followsLabel =
      hasWords &&
      (opens
        ? (next?.gap ?? 0) > figureGap
        : isNumeric(word) && word.gap > figureGap && (next?.gap ?? Infinity) > figureGap)
    if (group && (isAfterOpener || closes || !(word.gap > cellGap || isNextFigure || followsLabel))) group.push(word)
    else {
      groups.push([word])
      hasWords = false
    }
    hasWords ||= /\p{L}/u.test(word.text) && !currency.test(word.text)
  }
  return groups.map(pieceOf)
}

/** Pieces by their baselines, from the top down, and on each from left to right. */
export function baselinesOf(pieces: readonly Piece[]): Piece[][] {
  const baselines: Piece[][] = []
  for (const piece of pieces.toSorted((a, b) => a.y - b.y)) {
    const baseline = baselines.at(-1)
    if (baseline?.[0] && piece.y - baseline[0].y < piece.size * 0.45) baseline.push(piece)
    else baselines.push([piece])
  }
  return baselines.map((baseline) => baseline.sort((a, b) => a.left - b.left))
}
