const maxCandidates = 64

/** Strings are matched first, so that brackets and commas within them do not count. */
const token = /"(?:[^"\\]|\\.)*(?:"|\\?$)|[[\]{},]/gs

/** Forgives the two slips that cannot change the meaning: a trailing comma, and a raw line break in a string. */
function parse(text: string): unknown {
  const mended = text.replace(/"(?:[^"\\]|\\.)*"|,(?=\s*[\]}])/gs, (match) =>
    match === ',' ? '' : match.replace(/[\n\r\t]/g, (space) => JSON.stringify(space).slice(1, -1)),
  )
  try {
    return JSON.parse(mended)
  } catch {
    return undefined
  }
}

/**
 * The value that opens `text`. If the text ends first, the value is closed after the last whole item of its outermost
 * open list. Half an item is never kept, because half a sentence may say something else.
 */
function leadingValue(text: string): { value: unknown; length: number } {
  const open: { closer: string; wholeUpTo?: number }[] = []
  for (const { 0: mark, index } of text.matchAll(token)) {
    if (mark === '{' || mark === '[') open.push({ closer: mark === '{' ? '}' : ']' })
    if (mark === '}' || mark === ']') open.pop()
    const inner = open.at(-1)
    if (!inner) return { value: parse(text.slice(0, index + 1)), length: index + 1 }
    if (inner.closer === ']' && /^[,}\]]$/.test(mark)) inner.wholeUpTo = index + 1
  }
  const list = open.findIndex(({ closer }) => closer === ']')
  const end = open[list]?.wholeUpTo
  const closers = open.slice(0, list + 1).map(({ closer }) => closer)
  return { value: end ? parse(text.slice(0, end) + closers.reverse().join('')) : undefined, length: text.length }
}

/** The JSON objects and lists in a reply, last first: a model that drafts or echoes an example answers at the end. */
export function findJson(reply: string): unknown[] {
  const values: unknown[] = []
  const opening = /\{\s*["}]|\[\s*["{[\]\d]/g
  for (let tries = 0; tries < maxCandidates; tries++) {
    const start = opening.exec(reply)?.index
    if (start === undefined) break
    const { value, length } = leadingValue(reply.slice(start))
    if (value !== undefined) values.unshift(value)
    opening.lastIndex = start + (value === undefined ? 1 : length)
  }
  return values
}
