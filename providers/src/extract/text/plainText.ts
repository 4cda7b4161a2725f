import { endsSentence } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'
import { startsMidSentence } from '../sentences.ts'
import { unwrap } from './unwrap.ts'

/** MediaWiki's plain text spreads each formula over dozens of indented lines, in the middle of its sentence. */
const wikiFormula = /\n {2}\n(?: {4}.*\n){1,2000}? {2}\n/g

function headingOf(line: string): Block | undefined {
  const [, marks, text] =
    (line.length < 220 && (/^(={2,6})([^=].*?)\1$/.exec(line) ?? /^(#{1,6}) (.+)/.exec(line))) || []
  return marks && text ? { text, level: marks.length } : undefined
}

/** Reads text with `\n` line ends. Headings are written `== Thus ==` or `## Thus`. */
export function parsePlainText(text: string): Parsed {
  const blocks: Block[] = []
  let run: string[] = []
  let previous = ''
  function flush(): void {
    for (const [index, paragraph] of unwrap(run).entries()) {
      const last = blocks.at(-1)
      // A page's end, or double spacing, leaves empty lines in the middle of a sentence.
      const isCut = index === 0 && last && !last.level && previous.length >= 40 && !endsSentence(previous)
      if (isCut && startsMidSentence(paragraph) && /^\p{Ll}+[ ,.]/u.test(paragraph)) last.text += ` ${paragraph}`
      else blocks.push({ text: paragraph })
      previous = paragraph
    }
    run = []
  }
  const joined = text.includes('style ') ? text.replace(wikiFormula, (formula) => formula.replace(/\s+/g, ' ')) : text
  for (const line of joined.split('\n')) {
    const heading = headingOf(line.trim())
    if (line.trim() && !heading) run.push(line)
    else if (run.length > 0) flush()
    if (heading) blocks.push(heading)
  }
  flush()
  return { blocks }
}
