import { endsSentence } from '../clean.ts'
import { type Kind, kindOf } from './filing.ts'
import type { Line } from './lines.ts'
import type { Paragraph } from './paragraphs.ts'
import { isLarge, type Style, standsOut } from './style.ts'

/** How a heading is set, from which its rank follows. */
export type Look = {
  kind?: Kind
  size: number
  font?: string
  isLarge: boolean
  isCentred: boolean
  isCapitals: boolean
  /** It opens its paragraph's first line. */
  isRunIn: boolean
}

export type Marked = Paragraph & { look?: Look }

const caption = /^(?:fig(?:ure|\.)|table|chart|abbildung|tabelle) ?\d/i
/** A bold line with an amount, a scale, or a label and its value is there to be quoted. */
const figure = /[$€£] ?\d|\d ?[%€]|\d[.,]\d{3}|\D: .*\d|\bin (?:thousands|millions|billions)\b/i

export function isProse({ text, lines }: Paragraph): boolean {
  return lines !== undefined && text.length > 80 && /\p{Ll}{2} \p{Ll}{2}|\p{Lo}/u.test(text) && /[.:;。]/.test(text)
}

const isCapitals = (text: string) => /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text)

function readsAsHeading(text: string): boolean {
  const letters = text.match(/\p{L}/gu)?.length ?? 0
  const isNote = /^\(.*\)$|^(?:\/s\/|[•◦▪‣●■*]|\p{Ll}+ )|[,;=]$/u.test(text) || caption.test(text)
  return text.length <= 200 && letters >= 2 && letters * 2 > text.length && !isNote
}

/** The bold or italic words that open a paragraph and are no part of its first sentence, and the text after them. */
function runIn({ text, lines = [] }: Paragraph, style: Style): { heading: string; rest: string } | undefined {
  const [first] = lines
  if (!first?.lead || first.font === style.font || first.size < style.size * 0.96) return undefined
  const heading = first.lead.replace(/[\s.:–—-]{1,6}$/, '')
  const [mark] = (text.startsWith(heading) && /^ ?(?:[.:] | ?[–—]+ ?|-+ )/.exec(text.slice(heading.length))) || []
  const rest = text.slice(heading.length + (mark?.length ?? 0))
  if (!mark || heading.length > 100 || rest.length < 60 || !readsAsHeading(heading)) return undefined
  const isName = !/\d/.test(heading) && (heading.split(' ').length <= 2 || !/ \p{Ll}{5}/u.test(heading))
  if (!isName && mark.includes('.') && heading.split(' ').length > 6) return undefined
  // Only a mere name is taken out of the text, and only if what follows makes sense alone.
  return { heading, rest: isName && !mark.includes(':') && /^\p{Lu}/u.test(rest) ? rest : text }
}

/** Gives a `look` to the paragraphs of a page that are set as headings. A run-in heading becomes a paragraph. */
export function markHeadings(paragraphs: readonly Paragraph[], lines: readonly Line[], style: Style): Marked[] {
  const left = lines.reduce((least, line) => Math.min(least, line.left), Infinity)
  const right = lines.reduce((most, line) => Math.max(most, line.right), 0)
  const margins = [left, ...paragraphs.filter(isProse).flatMap((each) => each.lines?.at(-1)?.left ?? [])]

  return paragraphs.flatMap((paragraph, index): Marked[] => {
    const { text, lines: own = [] } = paragraph
    const [first] = own
    if (!first) return [paragraph]
    const { size, font } = first
    const isFlush = margins.some((margin) => Math.abs(first.left - margin) < size * 5)
    const isCentred = first.left > left + size * 5 && Math.abs(first.left + first.right - left - right) < size * 4
    const look = { size, font, isLarge: isLarge(first, style), isCentred, isCapitals: isCapitals(text), isRunIn: false }
    const isSetOff = own.every((line) => standsOut(line, style))
    const isShort = own.length <= 3 && first.cells.length <= 2 && readsAsHeading(text)

    const kind = kindOf(text)
    if (
      kind === 'exhibit' ||
      (kind && isShort && (isSetOff || look.isCapitals || (isCentred && !endsSentence(text))))
    ) {
      return [{ ...paragraph, text: text.replace(/\.$/, ''), look: { ...look, kind } }]
    }
    // Large or bold type that makes a sentence is a lead, a warning or a pull quote.
    const isSentence = /[.!。]["”’)]?$/.test(text) && !/\b(?:\p{Lu}\.\p{Lu}|Inc|Corp|Co|Ltd)\.$/iu.test(text)
    const next = paragraphs[index + 1]
    const isAligned =
      (isFlush || isCentred) &&
      size > style.size * 0.96 &&
      (first.cells.length === 1 || /^\S{1,8}$/.test(first.cells[0]?.text ?? ''))
    const isPlainHeading = look.isCapitals && own.length === 1 && next !== undefined && isProse(next)
    const isLeadIn = endsSentence(text) && text.length > 80
    if (
      isShort &&
      !isSentence &&
      (look.isLarge || (isAligned && !isLeadIn && !figure.test(text) && (isSetOff || isPlainHeading)))
    ) {
      return [{ ...paragraph, text: text.replace(/ ?:$/, ''), look }]
    }
    const split = runIn(paragraph, style)
    if (!split) return [paragraph]
    return [
      { text: split.heading, look: { ...look, isCentred: false, isCapitals: false, isRunIn: true } },
      { ...paragraph, text: split.rest },
    ]
  })
}
