import { endsSentence, startsListItem } from '../clean.ts'
import { hangsOn, isUnfinished, opensSentence, sentenceEnds, startsMidSentence } from '../sentences.ts'
import { joinLines, type Paragraph } from './paragraphs.ts'
import type { Style } from './style.ts'

/** Whether the page ended a paragraph's last line, and not the author. */
function isCutOff({ text, lines = [] }: Paragraph, next: Paragraph): boolean {
  const last = lines.at(-1)
  if (!last || endsSentence(text.replace(/\b(?:\p{Lu}\.){2,}$/u, '')) || text.length < 40) return false
  if (opensSentence(next.text) || /;(?: and| or)?$/.test(text.slice(-5))) return false
  if (hangsOn(text, next.text)) return true
  const widest = Math.max(...[...lines, ...(next.lines ?? [])].map(({ left, right }) => right - left))
  const isFull = last.right - last.left > widest * 0.8 && last.text.length > 60
  // A page that is printed from HTML may break in the middle of a line. A list's item or a title needs no full stop.
  const isProse = lines.length > 1 && !startsListItem(text) && last.font === next.lines?.[0]?.font
  return (isFull || isProse) && next.text.includes('.')
}

/**
 * Gives the end of a sentence to the page on which it starts. The rest of its paragraph stays on its own page.
 * Footnotes, and a table or figure at the top of the next page, may stand between the two halves.
 */
export function joinOverPages(pages: readonly Paragraph[][], style: Style): void {
  for (const [index, page] of pages.entries()) {
    const before = pages[index - 1] ?? []
    const heading = page.findIndex(({ level }) => level !== undefined)
    const opening = page.slice(0, heading < 0 ? undefined : heading)
    const size = opening[0]?.lines?.[0]?.size ?? style.size
    for (const wanted of new Set([size, style.size])) {
      const isSized = ({ lines }: Paragraph) => Math.abs((lines?.[0]?.size ?? 0) / wanted - 1) < 0.04
      const tail = opening.find(isSized)
      if (!tail) continue
      const rule = before.findLastIndex(({ text }) => /^_{5,}/.test(text))
      const heads = [before.findLast(isSized), before.slice(0, Math.max(rule, 0)).findLast(isSized)]
      const head = heads.find((each) => {
        if (!each || before.slice(before.indexOf(each)).some(({ level }) => level !== undefined)) return false
        if (startsMidSentence(tail.text)) return isUnfinished(each.text)
        const isNext = tail === page[0] && before.slice(before.indexOf(each)).every(({ lines }) => lines)
        return isNext && !startsListItem(tail.text) && isCutOff(each, tail)
      })
      if (!head) continue
      const end = sentenceEnds(tail.text).next().value ?? tail.text.length
      head.text = joinLines(head.text, tail.text.slice(0, end).trim(), style)
      tail.text = tail.text.slice(end)
      break
    }
  }
}
