import { z } from 'zod'

export const maxClaimLength = 5000
export const maxSourceLength = 5_000_000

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

// Node has these, but TypeScript does not declare them yet.
const json = JSON as JSON & { rawJSON(text: string): unknown }
type Reviver = (key: string, value: unknown, context?: { source?: string }) => unknown

/** An id beyond 2^53 must come back digit for digit. */
const keepLongIds: Reviver = (key, value, context) =>
  key === 'id' && typeof value === 'number' && !Number.isSafeInteger(value) && context?.source
    ? json.rawJSON(context.source)
    : value

function parse(line: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(line, keepLongIds) }
  } catch {
    return undefined
  }
}

function toRow(parsed: { value: unknown } | undefined, line: number): Row {
  if (!parsed) return { id: line, line, problem: 'it is not valid JSON' }
  const { value } = parsed
  const id = (typeof value === 'object' && value !== null && 'id' in value ? value.id : undefined) ?? line
  const row = rowSchema.safeParse(value)
  return { id, line, ...(row.success ? row.data : { problem: row.error.issues[0]?.message ?? 'it is not a claim' }) }
}

/** The rows of JSON Lines, or of one JSON list or object, whose items then count as its lines. Comments are passed over. */
export function parseRows(content: string): Row[] {
  const lines = content.split('\n').map((line) => line.trim())
  const first = lines.find(Boolean) ?? ''
  const whole = first.startsWith('[') || !parse(first) ? parse(content) : undefined
  if (whole) return [whole.value].flat().map((value, at) => toRow({ value }, at + 1))
  return lines.flatMap((line, at) =>
    /^(?:$|```|#|\/\/)/.test(line) ? [] : toRow(parse(line.replace(/,$/, '')), at + 1),
  )
}

export function looksLikeRows(name: string, content: string): boolean {
  return /\.(?:jsonl?|ndjson)$/i.test(name) || /^\s*(?:\[\s*)?\{\s*"/.test(content)
}
