import { superscript } from '../clean.ts'
import type { Run } from './run.ts'

const numbers = /^\d{1,3}(?:[,–-] ?\d{1,3})+,?$/

/** Whether a run stands above the baseline of its neighbour. A short number may do so at full size. */
export function isRaisedOver(run: Run, base: Pick<Run, 'y' | 'size'>): boolean {
  const rise = (base.y - run.y) / base.size
  return run.size < base.size * 0.85 ? rise > 0.2 : rise > 0.25 && run.size <= base.size && /^\d{1,2}$/.test(run.text)
}

/** Whether raised text is a letter or a list of numbers that leads to notes. After a lone letter it is an exponent. */
export function isNoteMark(text: string, before: string): boolean {
  const isOrdinal = /\d$/.test(before) && /^[eo]$/.test(text)
  return (
    numbers.test(text) ||
    (/^[a-z](?:, ?[a-z])*$/.test(text) && !isOrdinal && /(?:\d[%)]?|\p{L}{3}[.,]?)$/u.test(before))
  )
}

/** Writes raised text so that it cannot be taken for more of the figure or the word before it. */
export function raisedText(text: string, before: string): string {
  if (isNoteMark(text, before)) return ` (${text})`
  if (/^[-−–]$/.test(text) && !/\p{L}{4}$/u.test(before)) return '⁻'
  return /^\d+\.\d+$/.test(text) && /\d$/.test(before) ? `^${text}` : superscript(text.replace(/^–/, '-'))
}
