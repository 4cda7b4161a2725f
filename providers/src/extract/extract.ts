import { isUtf8 } from 'node:buffer'
import { namedApart, type Opened, withMembers } from './containers/members.ts'
import type { Extraction, Parsed } from './content.ts'
import { UnreadableError } from './errors.ts'
import type { Job } from './isolation/messages.ts'
import { ParserPool } from './isolation/parserPool.ts'
import { languageOf, withLanguages } from './language.ts'
import { hasMail } from './mail/thread.ts'
import type { MarkJob } from './marking/markPages.ts'
import type { Written } from './ocr/scan.ts'
import { cutPassages } from './passages.ts'
import { type File, type OcrOptions, parseWithScans, writtenOn } from './scans/scans.ts'
import { binaryFormat } from './signature.ts'
import { decodeText } from './text/decode.ts'
import { parseJsonLines } from './text/jsonLines.ts'
import { parsePlainText } from './text/plainText.ts'
import { isBinary, recogniseText } from './text/recognise.ts'

export const maxFileBytes = 256 * 2 ** 20

const parsers = new ParserPool({ timeoutMs: 60_000, memoryMiB: 1536 })

type Hints = {
  /** The file's name or media type. */
  name: string
  /** The encoding that a server declared. */
  charset?: string
  signal?: AbortSignal
  /** Without it, scans and pictures are not read. */
  ocr?: OcrOptions
}

async function openedOf({ blocks, warnings = [], members, unread, ocrPages, ...metadata }: Parsed): Promise<Opened> {
  const language = await languageOf(blocks.map(({ text }) => text).join('\n'))
  const passages = cutPassages(blocks, language)
  const recognised = new Set(ocrPages)
  for (const passage of passages) if (passage.page && recognised.has(passage.page)) passage.ocr = true
  if (passages.length === 0 && !members)
    throw new UnreadableError('It has no text.', warnings[0] ?? 'Check that it was saved whole.')
  return { documents: passages.length > 0 ? [{ ...metadata, language, passages }] : [], warnings, members, unread }
}

async function open(bytes: Uint8Array, { name, charset, signal, ocr }: Hints): Promise<Opened> {
  signal?.throwIfAborted()
  if (bytes.length === 0) throw new UnreadableError('It is empty.', 'Check that it was saved whole.')
  const parse = async (job: Job) => openedOf(await parsers.parse(job, signal))
  const type = binaryFormat(bytes, name)
  if (type === 'pdf' || type === 'picture') return openedOf(await parseWithScans({ type, bytes }, parsers, signal, ocr))
  if (type) return parse({ type, bytes })

  const text = await decodeText(bytes, charset)
  if (isBinary(text)) {
    throw new UnreadableError(
      'It is corrupt, or not a kind of document that can be read.',
      'Save it as PDF, DOCX, XLSX, PPTX or text.',
    )
  }
  const format = recogniseText(text, name)
  const rows = format.type === 'plain' && parseJsonLines(text)
  if (rows) return { ...rows, documents: await withLanguages(rows.documents) }
  if (format.type === 'mailbox') return parse({ type: 'mailbox', bytes: bytes.includes(0) ? Buffer.from(text) : bytes })
  if (format.type === 'email') {
    // Each part names its own encoding, unless none does or an editor has saved the whole file in another.
    const isAsSent = !isUtf8(bytes) && !bytes.includes(0) && /charset="?(?!utf-?8|us-ascii)\w/i.test(text)
    return parse({ type: 'email', source: isAsSent ? bytes : text.trimStart() })
  }
  if ((format.type === 'plain' || format.type === 'markdown') && hasMail(text)) {
    return parse({ type: 'thread', text, isMarkdown: format.type === 'markdown' })
  }
  return format.type === 'plain' ? openedOf(parsePlainText(text)) : parse({ ...format, text })
}

/**
 * Turns a file or a page into passages. The librarian, the critic and `read` all come through here, so they all see
 * the same text. Only plain text and JSON Lines are parsed in this process, and the cells of tables read, all in
 * linear time.
 *
 * @throws UnreadableError
 */
export async function extract(bytes: Uint8Array, hints: Hints): Promise<Extraction> {
  const opened = await open(bytes, hints)
  return withMembers(opened, (member) => open(member.bytes, { ...hints, name: member.name, charset: undefined }))
}

/** The file that an archive, a mailbox or a message holds at a document's `part`. */
export async function memberAt(bytes: Uint8Array, part: string, hints: Hints): Promise<Uint8Array | undefined> {
  const { members = [] } = await open(bytes, hints)
  const member = namedApart(members).find(({ name }) => `${part}/`.startsWith(`${name}/`))
  if (!member || member.name === part) return member?.bytes
  return memberAt(member.bytes, part.slice(member.name.length + 1), { ...hints, name: member.name })
}

/**
 * Draws a page with a citation marked on it, in a parser's process. A scan is read by OCR, unless it has been before.
 *
 * @throws UnreadableError
 */
export async function markedPages(file: File, cited: Pick<MarkJob, 'page' | 'wanted'>, { signal, ocr }: Hints) {
  const written = new Map<number, Written>()
  for (;;) {
    const marked = await parsers.mark({ type: 'mark', of: file.type, bytes: file.bytes, ...cited, written }, signal)
    if ('pages' in marked) return marked
    written.set(marked.scan, await writtenOn(file, marked.scan, parsers, { ...ocr, signal }))
  }
}
