import { endsSentence, gapBetween, startsListItem } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'

/** No editor wraps lines wider than this. */
const widestWrap = 132

/** MediaWiki's plain text spreads each formula over dozens of indented lines, in the middle of its sentence. */
const wikiFormula = /\n {2}\n(?: {4}.*\n){1,2000}? {2}\n/g

function headingOf(line: string): Block | undefined {
  const [, marks, text] =
    (line.length < 220 && (/^(={2,6})([^=].*?)\1$/.exec(line) ?? /^(#{1,6}) (.+)/.exec(line))) || []
  return marks && text ? { text, level: marks.length } : undefined
}

/** The paragraphs in a run of lines. A line is either a whole paragraph, or was wrapped because it was full. */
function unwrap(lines: readonly string[]): Block[] {
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0)
  const isWrapped = width <= widestWrap && lines.filter(endsSentence).length <= Math.ceil(lines.length / 2)
  const blocks: Block[] = []
  let previous = ''
  for (const line of lines) {
    const gap = gapBetween(previous, line)
    const firstWord = gap ? (line.split(' ', 1)[0] ?? '') : line.charAt(0)
    const wasFull = isWrapped && width >= (gap ? 50 : 20) && previous.length + firstWord.length >= width * 0.9
    const runsOn = !endsSentence(previous) && previous.length >= 30 && /^\p{Ll}/u.test(line)
    const last = blocks.at(-1)
    if (last && (wasFull || runsOn) && !startsListItem(line)) last.text += gap + line
    else blocks.push({ text: line })
    previous = line
  }
  return blocks
}

/** Reads text with `\n` line ends. Headings are written `== Thus ==` or `## Thus`. */
export function parsePlainText(text: string): Parsed {
  const groups: Block[][] = []
  let run: string[] = []
  const joined = text.includes('style ') ? text.replace(wikiFormula, (formula) => formula.replace(/\s+/g, ' ')) : text
  for (const untrimmed of joined.split('\n')) {
    const line = untrimmed.trim()
    const heading = headingOf(line)
    if (line && !heading) {
      run.push(line)
      continue
    }
    groups.push(unwrap(run), heading ? [heading] : [])
    run = []
  }
  return { blocks: [...groups, unwrap(run)].flat() }
}
