import { superscript } from '../../clean.ts'
import type { Omissions } from './omissions.ts'
import { inFont } from './symbols.ts'

/** The formatting that changes what a text says. What is not set comes from a style. */
export type Look = {
  isHidden?: boolean
  isStruck?: boolean
  /** Deleted in a tracked change. */
  isDeleted?: boolean
  isBold?: boolean
  /** Above 0 for raised text, and below 0 for lowered text. */
  rise?: number
  font?: string
}

export type Run = Look & { text: string }

/** Text that is lifted by so many half-points counts as raised. Less only lines it up with its neighbours. */
export const minShift = 5

/** Each look overrides those before it in what it sets. */
export function layered<Layer extends object>(...layers: (Layer | undefined)[]): Partial<Layer> {
  const all: Partial<Layer> = {}
  for (const layer of layers) for (const key in layer) if (layer[key] !== undefined) all[key] = layer[key]
  return all
}

export const isShown = (look: Look) => !look.isHidden && !look.isStruck && !look.isDeleted

/** Whether all the words that show are bold. */
export function isAllBold(runs: readonly Run[]): boolean {
  const worded = runs.filter((run) => isShown(run) && !run.rise && /[\p{L}\d]/u.test(run.text))
  return worded.length > 0 && worded.every(({ isBold }) => isBold)
}

const ordinal = /^(?:st|nd|rd|th|e|er|re|ère|[èe]me|nde?|º|ª)$/i

/** Writes raised text so that it cannot be taken for more of the figure or the word before it. */
export function raised(text: string, before: string): string {
  const mark = text.trim()
  if (!/[\p{L}\d]/u.test(mark)) return text.replace('+', '⁺').replace(/[-−–]/, '⁻')
  let shown = ` ${mark} `
  if (/^[-−–+]?\d{1,3}$/.test(mark)) shown = superscript(mark.replace('–', '-'))
  else if (/^\d[-−+]$/.test(mark)) shown = superscript(mark.charAt(0)) + (mark.endsWith('+') ? '⁺' : '⁻')
  else if (/\d$/.test(before) ? ordinal.test(mark) : /\b(?:M|[IVX]+)$/.test(before) && /^(?:e|er|me|lle)$/.test(mark))
    shown = mark
  else if (mark === 'TM') shown = '™'
  else if (mark === 'o' && /(?:\d ?|\b[Nn])$/.test(before)) shown = '°'
  else if (
    /^\(?(?:\d{1,3}|[a-z])(?:[,–-] ?(?:\d{1,3}|[a-z]))*\)?$/i.test(mark) &&
    !/(?:^|[^\p{L}\d])\p{L}$/u.test(before)
  )
    shown = ` (${mark.replace(/[()]/g, '')})`
  else if (/[\p{L}\d)]$/u.test(before) && !/^\[|\p{L}{3}/u.test(mark))
    shown = /^[-−]?[\p{L}\d.]+$|^\(.*\)$/u.test(mark) ? `^${mark}` : `^(${mark})`
  return text.replace(mark, () => shown)
}

/** CO₂ is searched for as CO2, so a lowered digit stays plain unless it would lengthen a number. */
export function lowered(text: string, before: string): string {
  return /\d$/.test(before) ? text.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'.charAt(Number(digit))) : text
}

/** What parts the text on the two sides of something that was taken out. Within a word, nothing does. */
function joined(before: string, gap: Run | undefined, after: string): string {
  if (!gap) return before + after
  if (/^[.,;:!?)](?!\d)/.test(after)) return before.trimEnd() + after
  // A tracked change may alter one digit, and then the digits around it are one number.
  const isParted = /\s/.test(gap.text) || (gap.isStruck && /\d$/.test(before.slice(-1)) && /^\d/.test(after))
  return before + (isParted && !gap.isDeleted ? ' ' : '') + after
}

/** Neighbours that are raised or lowered alike are one mark, however the program has split them. */
function gathered(runs: readonly Run[], omissions: Omissions): Run[] {
  const all: Run[] = []
  for (const run of runs) {
    if (!run.text) continue
    const [last, text] = [all.at(-1), inFont(run.text, run.font).replaceAll('\u2011', '-')]
    if (!isShown(run) && text.trim()) omissions.add(run.isHidden ? 'hidden' : 'struck')
    if (
      last &&
      isShown(last) === isShown(run) &&
      (!isShown(run) || Math.sign(last.rise ?? 0) === Math.sign(run.rise ?? 0))
    )
      last.text += text
    else all.push({ ...run, text })
  }
  return all
}

/** The text that a reader sees in a paragraph's runs. */
export function shownText(runs: readonly Run[], omissions: Omissions): string {
  const parts = gathered(runs, omissions)
  // A text that is all raised or lowered is only set small, unless it is short enough to be a mark.
  const isLevel = parts.length === 1 && (parts[0]?.text.length ?? 0) > 3
  let line = ''
  let gap: Run | undefined
  for (const run of parts) {
    if (!isShown(run)) {
      gap = run
      continue
    }
    const shift = !run.rise || isLevel ? undefined : run.rise > 0 ? raised : lowered
    line = joined(line, gap, shift?.(run.text, line.slice(-8)) ?? run.text)
    gap = undefined
  }
  if (!/[☐-☒\uF020-\uF0FF]/.test(line)) return line
  return line
    .replace(/^\s*[\uF020-\uF0FF]\s/, '')
    .replace(/[\uF020-\uF0FF]/g, () => {
      omissions.add('symbol')
      return '\uFFFD'
    })
    .replace(/[☐-☒]/g, ' $& ')
}
