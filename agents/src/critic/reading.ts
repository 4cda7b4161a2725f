import { isEnglish } from '@scholar-swarm/sdk'
import { plantedSentences } from '../text/planted.ts'
import { type Span, splitSentences } from '../text/sentences.ts'
import { isContent, type Token, tokenize } from './tokens.ts'

/** A longer run without a full stop is a list or a transcript, and is cut at a space. */
const maxLineLength = 1200

/** One sentence or table row. The offsets of its tokens are into its own text. */
export type Line = Span & { tokens: Token[]; keys: Set<string>; planted: boolean }

/** A text as the critic reads it. `about` is what stands over all of it: its title, headings and date. */
export type Reading = { text: string; lines: Line[]; about: Line; english: boolean }

export function lineOf(text: string, english = isEnglish(text)): Line {
  const tokens = tokenize(text, english)
  return {
    text,
    start: 0,
    end: text.length,
    tokens,
    keys: new Set(tokens.filter(isContent).map(({ key }) => key)),
    planted: false,
  }
}

function shortened(span: Span): Span[] {
  if (span.text.length <= maxLineLength) return [span]
  return [...span.text.matchAll(/\S.{0,600}(?=\s|$)|\S{1,600}/gs)].map(({ 0: text, index }) => ({
    text,
    start: span.start + index,
    end: span.start + index + text.length,
  }))
}

/** Plain text is often wrapped at a fixed width. A break before a small letter ends no sentence. Offsets are kept. */
function unwrapped(text: string): string {
  return text.replace(/(?<=[^\n]{40}[\p{L}\p{N},])\r?\n(?= {0,4}\p{Ll})/gu, (gap) => ' '.repeat(gap.length))
}

export function read(text: string, about = ''): Reading {
  const english = isEnglish(text.length > 8000 ? text.slice(text.length / 2 - 2000) : text)
  const flowing = unwrapped(text)
  const sentences = splitSentences(flowing).flatMap(shortened)
  const planted = plantedSentences(flowing, sentences)
  const lines = sentences.map((span) => ({ ...lineOf(span.text, english), ...span, planted: planted.has(span) }))
  return { text, lines, about: lineOf(about, english), english }
}
