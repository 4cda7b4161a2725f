import type { Extraction } from './content.ts'
import { UnreadableError } from './errors.ts'
import { parseJsonLines } from './jsonLines.ts'
import { cutPassages } from './passages.ts'
import { parsePlainText } from './plainText.ts'

export const maxFileBytes = 256 * 2 ** 20

export async function extract(bytes: Uint8Array, _hints: { name: string; signal?: AbortSignal }): Promise<Extraction> {
  if (bytes.includes(0)) throw new UnreadableError('It is not text.', 'Save it as text.')
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n')
  const rows = parseJsonLines(text)
  if (rows) return rows
  const { blocks } = parsePlainText(text)
  const passages = cutPassages(blocks)
  if (passages.length === 0) throw new UnreadableError('It is empty.', 'Remove it.')
  return { documents: [{ title: blocks[0]?.level === 1 ? blocks[0].text : undefined, passages }], warnings: [] }
}
