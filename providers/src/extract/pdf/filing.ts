import { type Line, lineOf } from './lines.ts'

/** The sections that the SEC's forms prescribe. Filers set them all in the same bold, so only their names rank them. */
const kinds = {
  part: /^part [IVX]{1,4}\b(?:$|\s*[.:–—-]|\s+(?:financial|other) information)/i,
  item: /^items? \d{1,2}(?:\.\d\d|[A-D])?(?:\.? and \d{1,2}[A-D]?)?(?:\s*[.:–—-]\s*|\s+)[\p{L}[]/iu,
  note: /^note \d{1,2}[A-Z]?(?:\s*[.:–—-]+\s*|\s+)\p{L}/iu,
  statement:
    /^(?:.{1,50}\b(?:inc|corp|corporation|llc|ltd|plc)\.? )?(?:(?:unaudited|condensed|consolidated|consolidating|combined|interim) )*(?:balance sheets?\b|(?:income |cash flows? )statements?\b|statements? of (?:\w+ ){0,3}?(?:operations|income|earnings|loss|cash flows?|financial|\S+holders|equity)|notes to .{0,40}statements)/i,
  report: /^(?:reports? of independent|schedule [IVX]+\b)/i,
  signatures: /^signatures?$/i,
  exhibit: /^exhibit \d{1,3}(?:[.-]\w{1,3}|\(\w{1,4}\)){0,4}$/i,
}

export type Kind = keyof typeof kinds

/** Which of a filing's prescribed headings a text reads as. */
export function kindOf(text: string): Kind | undefined {
  return (Object.keys(kinds) as Kind[]).find((kind) => kinds[kind].test(text))
}

/** A tab often parts "Item 2." from its title, or a statement's name from the filer's. That makes no table of them. */
export function withWholeHeading(line: Line): Line {
  const { cells, ...run } = line
  const [first, second] = cells
  if (!first || !second || cells.length > 2) return line
  if (kindOf(first.text) === 'statement' && /^\D{10,}$/.test(second.text) && first.font === second.font)
    return lineOf([{ ...run, text: `${first.text} — ${second.text}` }])
  const isTabbed = /^(?:item|note) \S+$/i.test(first.text) && kindOf(line.text)
  return isTabbed ? lineOf([{ ...run, lead: undefined }]) : line
}
