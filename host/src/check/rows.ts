import { z } from 'zod'
import { type JsonRow, jsonRows } from '../text/jsonRows.ts'

export const maxClaimLength = 5000
export const maxSourceLength = 5_000_000
export const maxReportLength = 2_000_000

const text = (field: string, most: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? `it has no "${field}"` : `its "${field}" is not text`) })
    .max(most, `its "${field}" is over ${most.toLocaleString('en')} characters`)

const rowSchema = z.object(
  { claim: text('claim', maxClaimLength).regex(/\S/, 'its "claim" is empty'), source: text('source', maxSourceLength) },
  { error: 'it is not a JSON object' },
)

/** `id` is whatever the row gave, or else its line. */
export type Row = { id: unknown; line: number } & ({ claim: string; source: string } | { problem: string })

function toRow({ line, value }: JsonRow): Row {
  if (value === undefined) return { id: line, line, problem: 'it is not valid JSON' }
  const id = (typeof value === 'object' && value !== null && 'id' in value ? value.id : undefined) ?? line
  const row = rowSchema.safeParse(value)
  return { id, line, ...(row.success ? row.data : { problem: row.error.issues[0]?.message ?? 'it is not a claim' }) }
}

export const parseRows = (content: string): Row[] => jsonRows(content).map(toRow)

export function looksLikeRows(name: string, content: string): boolean {
  return /\.(?:jsonl?|ndjson)$/i.test(name) || /^\s*(?:\[\s*)?\{\s*"/.test(content)
}
