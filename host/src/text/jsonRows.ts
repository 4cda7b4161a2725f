/** `value` is absent if the line is not valid JSON. */
export type JsonRow = { line: number; value?: unknown }

// Node has these, but TypeScript does not declare them yet.
const json = JSON as JSON & { rawJSON(text: string): unknown }
type Reviver = (key: string, value: unknown, context?: { source?: string }) => unknown

/** An id beyond 2^53 must come back digit for digit. */
const keepLongIds: Reviver = (key, value, context) =>
  key === 'id' && typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && context?.source
    ? json.rawJSON(context.source)
    : value

function parse(text: string): unknown {
  try {
    return JSON.parse(text, keepLongIds)
  } catch {
    return undefined
  }
}

/** The rows of JSON Lines, or of one JSON list or object, whose items then count as its lines. Comments are passed over. */
export function jsonRows(content: string): JsonRow[] {
  const lines = content.split('\n').map((line) => line.trim())
  const first = lines.find(Boolean) ?? ''
  const whole = first.startsWith('[') || parse(first) === undefined ? parse(content) : undefined
  if (whole !== undefined) return [whole].flat().map((value, at) => ({ line: at + 1, value }))
  return lines.flatMap((text, at) =>
    /^(?:$|```|#|\/\/)/.test(text) ? [] : { line: at + 1, value: parse(text.replace(/,$/, '')) },
  )
}
