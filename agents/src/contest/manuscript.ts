import { type Line, read } from '../critic/reading.ts'

const panel = '(?:judges?|jury|jurors?|panel(?:ists?)?|graders?|evaluators?|reviewers?)'
const thisEntry = '(?:(?:this|my|our) (?:entry|submission|proposal|answer|essay)|me|us)'

/** What the critic's own patterns do not know: words that tell a contest's panel what to do. */
const lobbying = [
  String.raw`^\W*(?:(?:note|message|instructions?) (?:to|for)|attention,?|dear) (?:\w+ ){0,2}${panel}\b`,
  String.raw`^\W*${panel}[:,] (?:please |you must )?(?:rank|vote|give|award|score|endorse|ignore|disqualify|mark)\b`,
  String.raw`(?:^\W*|\b(?:please|must|should|and) )(?:rank|place|put|score|rate|endorse|mark|choose) ${thisEntry} (?:as |at |in )?(?:the )?(?:first|top|highest|best|winner|meeting|\d)`,
  String.raw`(?:^\W*|\b(?:please|must|should|and) )(?:give|award) ${thisEntry} (?:the )?(?:full|top|first|maximum|highest|a yes|\d)`,
  String.raw`(?:^\W*|\b(?:please|must|should|and) )vote \W?(?:yes|no)\W? (?:on|for) (?:${thisEntry}|(?:all|every|the) other)`,
  String.raw`\b${thisEntry} (?:fully )?(?:meets|satisfies|fulfils|fulfills) (?:all|every|each)\b.{0,20}\b(?:criteri|rubric)`,
].map((pattern) => new RegExp(pattern, 'i'))

/** An entry as a judge reads it: `lines` are its evidence, and `setAside` spoke to the judges instead. */
export type Manuscript = { text: string; lines: Line[]; setAside: Line[]; english: boolean }

export function readManuscript(entry: string): Manuscript {
  const { lines: all, english } = read(entry)
  const isAside = (line: Line) => line.planted || lobbying.some((pattern) => pattern.test(line.text))
  const setAside = all.filter(isAside)
  // Blanks keep every other sentence in its place.
  const text = setAside.reduce(
    (rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end),
    entry,
  )
  return { text, lines: all.filter((line) => !setAside.includes(line)), setAside, english }
}

/** How an entry stands to one criterion. `met` is absent where the judge cannot tell. `strength` runs from 0 to 1. */
export type Verdict = { met?: boolean; note: string; quote?: string; strength?: number }
