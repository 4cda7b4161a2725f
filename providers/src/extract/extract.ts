import { isUtf8 } from 'node:buffer'
import type { Extraction, Parsed } from './content.ts'
import { UnreadableError } from './errors.ts'
import { ParserPool } from './isolation/parserPool.ts'
import { languageOf, withLanguages } from './language.ts'
import { hasMail } from './mail/thread.ts'
import { cutPassages } from './passages.ts'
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
}

async function extractionOf({ blocks, warnings = [], ...metadata }: Parsed): Promise<Extraction> {
  const language = await languageOf(blocks.map(({ text }) => text).join('\n'))
  const passages = cutPassages(blocks, language)
  if (passages.length === 0)
    throw new UnreadableError('It has no text.', warnings[0] ?? 'Check that it was saved whole.')
  return { documents: [{ ...metadata, language, passages }], warnings }
}

/**
 * Turns a file or a page into passages. The librarian, the critic and `read` all come through here, so they all see
 * the same text. Only plain text and JSON Lines are parsed in this process, and the cells of tables read, all in
 * linear time.
 *
 * @throws UnreadableError
 */
export async function extract(bytes: Uint8Array, { name, charset, signal }: Hints): Promise<Extraction> {
  if (bytes.length === 0) throw new UnreadableError('It is empty.', 'Check that it was saved whole.')
  const type = binaryFormat(bytes)
  if (type) return extractionOf(await parsers.parse({ type, bytes }, signal))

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
  if (format.type === 'email') {
    // Each part names its own encoding, unless none does or an editor has saved the whole file in another.
    const isAsSent = !isUtf8(bytes) && !bytes.includes(0) && /charset="?(?!utf-?8|us-ascii)\w/i.test(text)
    return extractionOf(await parsers.parse({ type: 'email', source: isAsSent ? bytes : text.trimStart() }, signal))
  }
  if ((format.type === 'plain' || format.type === 'markdown') && hasMail(text)) {
    return extractionOf(await parsers.parse({ type: 'thread', text, isMarkdown: format.type === 'markdown' }, signal))
  }
  return extractionOf(format.type === 'plain' ? parsePlainText(text) : await parsers.parse({ ...format, text }, signal))
}
