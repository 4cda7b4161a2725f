import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { jsonRows } from '@scholar-swarm/host'
import { decodeText, describeFileError } from '@scholar-swarm/providers/documents'
import { InputError } from '@scholar-swarm/sdk'
import { z } from 'zod'

const maxBytes = 32 * 1024 * 1024
const format = 'Give one JSON object a line, such as {"id": "q1", "question": "…"}.'

const rowSchema = z.object(
  {
    id: z.union([z.string().min(1).max(200), z.number()], 'its "id" is neither a short text nor a number').optional(),
    question: z.string('it has no "question" that is text').regex(/[\p{L}\p{N}]/u, 'its "question" is empty'),
    format: z.unknown().optional(),
  },
  'it is not a JSON object',
)

/** A row without an id has its line's number. Only an ask reads `format`. */
export type BatchRow = { id: string | number; question: string; format?: unknown }

/** A name that is safe on any file system, and that no other id gets. */
function folderNameOf(id: BatchRow['id']): string {
  return encodeURIComponent(`${id}`.toWellFormed()).replace(
    /^\.|\.$|[!'()*~]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  )
}

/** Where `--out` puts a bundle: a batch has one folder for each id. */
export function bundleFolderOf(out: string | undefined, id: BatchRow['id'] | undefined): string | undefined {
  return out && (id === undefined ? out : join(out, folderNameOf(id)))
}

/** Checks every row before any is posted. */
export async function readBatch(file: string): Promise<BatchRow[]> {
  const unreadable = (cause: unknown) => {
    throw new InputError(`--batch ${file} cannot be read. ${describeFileError(cause)}`, { fix: format, cause })
  }
  if ((await stat(file).catch(unreadable)).size > maxBytes)
    throw new InputError(`${file} is larger than 32 MiB.`, { fix: 'Split it into parts.' })
  const content = await decodeText(await readFile(file).catch(unreadable))
  const lineOfId = new Map<string, number>()

  const rows = jsonRows(content).map(({ line, value }) => {
    const refuse = (cause: string) =>
      new InputError(`Line ${line} of ${file} cannot be used: ${cause}.`, { fix: format })
    if (value === undefined) throw refuse('it is not valid JSON')
    const row = rowSchema.safeParse(value)
    if (!row.success) throw refuse(row.error.issues[0]?.message ?? 'it is not a question')
    const { id = line } = row.data
    if (lineOfId.has(`${id}`)) throw refuse(`line ${lineOfId.get(`${id}`)} has the same id`)
    lineOfId.set(`${id}`, line)
    return { ...row.data, id }
  })
  if (rows.length === 0) throw new InputError(`${file} holds no questions.`, { fix: format })
  return rows
}
