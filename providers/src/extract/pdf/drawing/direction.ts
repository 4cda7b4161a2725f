// A page gives right-to-left text as it stands, and not in the order in which it is read.
import type { Glyph } from './marks.ts'

export const rightToLeft = /[\u0590-\u05FF\u0600-\u065F\u066E-\u06EF\u06FA-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/

const brackets = '()[]{}«»'

/** The glyphs from left to right, each mark with the letter that it stands on, and the spaces between them. */
function unitsOf(glyphs: readonly Glyph[]): string[] {
  const isMark = ({ text }: Glyph) => /^\p{Mn}+$/u.test(text)
  const letters = glyphs.filter((glyph) => !isMark(glyph)).sort((a, b) => a.left - b.left)
  const marksOf = Map.groupBy(glyphs.filter(isMark), (mark) => {
    const middle = (mark.left + mark.right) / 2
    return letters.findLast(({ left }) => left <= middle) ?? letters[0]
  })
  return letters.flatMap((letter, at) => {
    const text = [letter, ...(marksOf.get(letter) ?? [])].map((each) => each.text).join('')
    return letter.left - (letters[at - 1]?.right ?? Infinity) > letter.size * 0.12 ? [' ', text] : text
  })
}

function kindOf(unit: string): string {
  if (rightToLeft.test(unit)) return 'R'
  if (/\p{L}/u.test(unit)) return 'L'
  if (/\p{Nd}/u.test(unit)) return 'N'
  return /^[.,:/٫٬]$/.test(unit) ? 's' : unit === '-' ? '-' : /^[%\p{Sc}]$/u.test(unit) ? 't' : ' '
}

/** The text of one stretch of a line. The letters of a ligature are already in order, and move as one. */
export function inReadingOrder(glyphs: readonly Glyph[]): string {
  const units = unitsOf(glyphs)
  const turn = (pattern: RegExp) => {
    for (const { 0: found, index } of units.map(kindOf).join('').matchAll(pattern))
      units.splice(index, found.length, ...units.slice(index, index + found.length).reverse())
  }
  const kinds = units.map(kindOf)
  const isMainly = kinds.filter((kind) => kind === 'R').length * 2 >= kinds.filter((kind) => kind === 'L').length
  if (isMainly) {
    // In Arabic, a percent sign stands to the left of its number as a word would.
    const number = units.some((unit) => /\p{sc=Arabic}/u.test(unit)) ? 'N+(?:sN+)*' : 't?N+(?:[s-]N+)*t?'
    turn(new RegExp(`N*L(?:[^R]*L)?(?:[- s]?N+)*|${number}`, 'g'))
    units.reverse()
  } else {
    turn(/(?<=R[^RL]{0,40})N+(?:sN+)*(?=[^RL]*R)/g)
    turn(/R(?:[^L]*R)?/g)
  }
  // Programs differ on whether a mirrored bracket is given as it looks, or as it is meant.
  const text = units.join('').replace(/[\uFB1D-\uFDFF\uFE70-\uFEFC]/g, (form) => form.normalize('NFKC'))
  const isMirrored = isMainly && /^[^([{«]*[)\]}»].*[([{«][^)\]}»]*$/.test(text)
  return isMirrored ? text.replace(/[()[\]{}«»]/g, (each) => brackets.charAt(brackets.indexOf(each) ^ 1)) : text
}
