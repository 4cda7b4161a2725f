import type { Block, Parsed } from '../content.ts'
import { type Header, headerAt, headerBlocks, metadataOf } from './headers.ts'

type Reader = (text: string) => Parsed | Promise<Parsed>
/** A run of lines in one voice, or the header of a message. */
type Part = { quoted: boolean; lines: string[]; header?: Header }

const quoteMarks = /^ {0,3}(?:> ?)+/
const separator =
  /^(?:-{2,40} ?(?:original|forwarded|urspr|weitergeleitet|message|mensaje)[^-]{0,40}-{2,40}|begin forwarded message:|_{20,})$/i
const wrote = /\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef)(?:\b|(?<=ó)).{0,100}:$/i
const sectionHeading = /^(?:#{1,6} |={2,6}[^=])/

/** "On 9 Apr 2025, Jo wrote:" */
export function isAttribution(line: string): boolean {
  return line.length < 300 && wrote.test(line.trim()) && /\d:\d\d|\w@\w|^\W*(?:On|Am|Le|El|Il|Em|Op) .*\d/.test(line)
}

/** Whether a text has a message's header in it, or a reply's quotation. */
export function hasMail(text: string): boolean {
  if (!/^\W{0,4}(?:From|FROM|Von|De|Da) ?:|:\s{0,4}\n>/m.test(text) && !/^On .{5,200} wrote:$/m.test(text)) return false
  const lines = text.split('\n')
  return lines.some(
    (line, at) =>
      headerAt(lines, at) || (isAttribution(line) && /\d:\d\d|@|^>/m.test(lines.slice(at, at + 3).join('\n'))),
  )
}

/** Whether a header further down is of an earlier message of the same thread. */
function isHistory(header: Header, current: Header): boolean {
  const topic = ({ subject = '' }: Header) => subject.replace(/^(?:\p{L}{2,3} ?: ?)+/u, '').trim()
  const [earlier = '', later = '9'] = [header, current].map((each) => metadataOf(each).publishedAt)
  return topic(header) === topic(current) && topic(current) !== current.subject?.trim() && earlier <= later
}

function partsOf(lines: readonly string[], own: Header | undefined): Part[] {
  const parts: Part[] = own ? [{ quoted: false, lines: [], header: own }] : []
  let current = own
  /** Mail programs append the earlier messages without marking each line. */
  let isInHistory = false
  const add = (line: string, quoted: boolean) => {
    const last = parts.at(-1)
    if (last && (last.quoted === quoted || !line.trim())) last.lines.push(line)
    else parts.push({ quoted, lines: [line] })
  }
  const nextAfter = (at: number) =>
    at +
    1 +
    Math.max(
      0,
      lines.slice(at + 1, at + 4).findIndex((line) => line.trim()),
    )
  let isAnnounced = false
  for (let at = 0; at < lines.length; at++) {
    let line = lines[at] ?? ''
    const found = headerAt(lines, at)
    if (found) {
      isInHistory = current !== undefined && (own !== undefined || isAnnounced || isHistory(found.header, current))
      if (!isInHistory) current = found.header
      parts.push({ quoted: isInHistory, lines: [], header: found.header })
      isAnnounced = false
      at = found.end - 1
    } else if (separator.test(line.trim()) && headerAt(lines, nextAfter(at))) isAnnounced = true
    else if (quoteMarks.test(line)) add(line.replace(quoteMarks, ''), true)
    else {
      const wrapped = `${line} ${lines[at + 1]}`
      if (
        /^(?:On|Am|Le|El) .*\d/.test(line) &&
        !/[.:]$/.test(line) &&
        isAttribution(wrapped) &&
        !isAttribution(lines[at + 1]?.replace(/\S*@\S*/, '') ?? '')
      ) {
        line = wrapped
        at++
      }
      if (!own && sectionHeading.test(line)) [current, isInHistory] = [undefined, false]
      if (!isAttribution(line)) add(line, isInHistory)
      else {
        add(`${line}\n`, true)
        isInHistory ||= !quoteMarks.test(lines[nextAfter(at)] ?? '')
      }
    }
  }
  return parts
}

/**
 * Reads mail as text, and marks what a message only quotes. A text that is one message takes its sender, date and
 * subject. Where messages stand among other text, each is a section that is named after them.
 *
 * @param own The header of the message whose body the text is.
 */
export async function parseThread(text: string, read: Reader, own?: Header): Promise<Parsed> {
  const parts = partsOf(text.trim().split('\n'), own)
  const messages = parts.filter(({ header, quoted }) => header && !quoted)
  // A title, or a line such as "MEMO", may stand above the header.
  const [first, second] = parts
  const isOpening = messages[0] === first || (messages[0] === second && (first?.lines.join('').length ?? 0) < 80)
  const sole = messages.length === 1 && isOpening ? messages[0]?.header : undefined

  const blocks: Block[][] = []
  let opening: Parsed | undefined
  for (const { quoted, lines, header } of parts) {
    const parsed = await read(lines.join('\n'))
    opening ??= parsed
    const all = [...headerBlocks(header ?? {}), ...parsed.blocks]
    if (header && !quoted && !sole) {
      const { author, publishedAt, title } = metadataOf(header)
      blocks.push([{ text: [title, `from ${author}`, publishedAt].filter(Boolean).join(', '), level: 6 }])
    }
    blocks.push(quoted ? all.map(({ level, ...block }) => ({ ...block, quoted: true })) : all)
  }
  return { ...opening, ...(sole && metadataOf(sole)), blocks: blocks.flat() }
}
