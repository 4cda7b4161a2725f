// What a reader finds in a report file, whatever its markup. Anything that is not known markup counts as words, so
// nothing can be hidden from an audit by dressing it up.
import { tamed } from './blocks.ts'
import { pageSettings } from './html.ts'

/** Numbers, words and single signs. A bar is left out, since a table's are markup. */
export function wordsIn(text: string): string[] {
  return tamed(text).match(/\d+(?:[.,]\d+)*|[\p{L}\p{M}]+|[^\s|¦]/gu) ?? []
}

export function wordsInMarkdown(markdown: string): string[] {
  const lines = markdown.split('\n').filter((line) => !(line.includes('---') && /^[ |-]*$/.test(line)))
  return lines.flatMap((line) =>
    wordsIn(line.replace(/^(?:#{1,3} |>| *- )/, '').replace(/\\([!-/:-@[-`{-~])|\*/g, '$1')),
  )
}

const elements =
  'html|title|main|h[1-3]|p|ul|li|table|tr|th|td|blockquote|div|footer|details|summary|button|span|a|small|br|figure|figcaption|svg|rect|text'
const attributes =
  'class|dir|id|lang|rel|aria-label|popovertarget|popovertargetaction|role|viewBox|x|y|width|height|text-anchor'
const tag = new RegExp(`</?(?:${elements})(?: href="([^"<>]*)")?(?: popover| (?:${attributes})="[^"<>]*")*>`, 'g')

/** A link's address counts as words. The style sheet is given apart. */
export function readPage(html: string): { words: string[]; style: string } {
  const start = html.indexOf('<style>')
  const end = start < 0 ? -1 : html.indexOf('</', start)
  const hasStyle = end > 0 && html.startsWith('</style>', end)
  const page = hasStyle ? html.slice(0, start) + html.slice(end + '</style>'.length) : html
  const text = ['<!doctype html>', ...pageSettings]
    .reduce((rest, setting) => rest.replace(setting, ''), page)
    .replace(/<\/?(?:b|mark)>/g, '')
    .replace(tag, ' $1 ')
    // What is left of a tag must not pass for text that was escaped.
    .replaceAll('<', ' <markup ')
    .replace(/&#(\d\d);/g, (_, code) => String.fromCharCode(Number(code)))
  return { words: wordsIn(text), style: hasStyle ? html.slice(start + '<style>'.length, end) : '' }
}

/** Some words around a place, for a message. */
export function excerpt(words: readonly string[], at: number): string {
  return words
    .slice(Math.max(0, at - 3), at + 8)
    .join(' ')
    .slice(0, 200)
}
