// What the first page of a paper says of it.
import { authorList, type Citation, doiIn } from '../citation.ts'
import { cleanLine } from '../clean.ts'
import { publicationDate } from '../dates.ts'
import type { Line } from './lines.ts'
import type { Run } from './run.ts'

/** What a file's properties say. */
export type Stated = { authors: string[]; doi?: string; date?: string }

const opensText =
  /^(?:a ?b ?s ?t ?r ?a ?c ?t|zusammenfassung|résumé|resumen|resumo|key ?words)\b|^(?:[1I]\.? )?introduction$/i
const arxivStamp = /^arXiv:\S+ +\[[\w.-]+\] +(\d.*)/
const particle = '(?:v[ao]n|de[lnr]?|d[aiou]s?|l[ae]|te[nr]|bin|al|el)'
const namePart = `(?:(?:d'|d’|al-|el-)?\\p{Lu}[\\p{L}\\p{M}'’.-]*)`
const personName = new RegExp(`^${namePart}(?: (?:${namePart}|${particle})){0,4} ${namePart}$`, 'u')
const institution =
  /@|\b(?:univ|institut|depart|dept|school|college|facult|laborator|labs?\b|cent(?:er|re)\b|hospital|academy|research|foundation|inc\b|ltd\b|corporation|gmbh|member\b|fellow\b|sciences?\b|journal|received|accepted|published|correspond|anonymous|article|january|february|september|october|november|december)/i
const degree = /^(?:M\.?D|Ph\.? ?D|M\.?Sc?|MPH|B\.?Sc?|RN|IEEE|Jr|(?:Senior |Student )?Member|Fellow)\.?$/

/** The names in a line, if it holds nothing else. Raised marks part them as commas do. */
function namesIn(line: Line): string[] {
  const spelt = ({ runs = [], text }: Run) => {
    const size = Math.max(...runs.map((run) => run.size))
    const parts = runs.map((run, at) => {
      const gap = (run.left - (runs[at - 1]?.right ?? run.left)) / size
      const isMark = run.size < size * 0.88 && line.y - run.y > size * 0.15
      return isMark ? ',' : (gap > 0.7 ? ',' : gap > 0.12 ? ' ' : '') + run.text
    })
    // Only the cell's own text has TeX's accents on their letters.
    return /[¨´ˆ˜ˇ˘˚]/.test(parts.join('')) ? text.replace(/(?<=\p{Ll})[⁰-⁹¹²³]|\([a-z\d, ]+\)/gu, ',') : parts.join('')
  }
  const pieces = cleanLine(line.cells.map(spelt).join(','))
    .replace(/^by /i, '')
    .split(/[,;·•|&*∗†‡§¶⋆✉\d⁰-⁹¹²³]|(?:^| )(?:and|AND|und|et)(?: |$)/u)
    .map((piece) => piece.trim())
    .filter((piece) => piece.length > 1 && !degree.test(piece))
  return pieces.every((piece) => personName.test(piece) && !institution.test(piece)) ? pieces : []
}

const isSetAlike = (a: Line, b: Line) => a.font === b.font && Math.abs(a.size - b.size) < 0.3

/** The names under the title. Once an address has come, only lines that are set as the first names are, and it is not, count. */
function byline(head: readonly Line[]): string[] {
  const titleSize = Math.max(...head.filter(({ text }) => text.length > 15).map(({ size }) => size))
  const below = head.slice(head.findLastIndex(({ size }) => size > titleSize - 0.3) + 1)
  const start = below.findIndex((line) => namesIn(line).length > 0)
  const first = below[start]
  if (!first || start > 3) return []
  const names: string[] = []
  let isPastNames = false
  for (const line of below.slice(start)) {
    if (!isSetAlike(line, first)) continue
    const own = namesIn(line)
    if (own.length === 0 && /\p{L}{3}/u.test(line.text)) isPastNames = true
    if (!isPastNames) names.push(...own)
  }
  return names
}

const letters = (text: string) => text.normalize('NFKD').replace(/\P{L}/gu, '').toLowerCase()

/** The day or the year in a line of the publisher's. A file is often made again long after. */
function dateIn(texts: readonly string[]): string | undefined {
  const find = (pattern: RegExp) => texts.map((text) => pattern.exec(text)?.[1]).find(Boolean)
  return (
    publicationDate(find(/\b(?:published(?: online)?|available online)(?: on)?:? (.{8,20})/i)) ??
    find(/(?:©|\bcopyright\b)\D{0,25}\b((?:19|20)\d\d)\b/i) ??
    find(/^(?:published|proceedings of|.*\b(?:vol\.|volume|conference on)).*?\b((?:19|20)\d\d)\b(?![–-]\d)/i) ??
    publicationDate(find(arxivStamp))
  )
}

/** A paper's authors, DOI and date. A first page with no abstract, keywords or DOI is not taken for that of a paper. */
export function paperOf(lines: readonly Line[], stated: Stated): Citation & { publishedAt?: string } {
  const references = lines.findIndex(({ text }) => /^(?:references|bibliography)$/i.test(text))
  const texts = lines.slice(0, references < 0 ? undefined : references).map(({ text }) => cleanLine(text))
  // A DOI in a sentence or a footnote is that of something else.
  const labelled = texts.filter((text) =>
    /(?:^|[|,;·] |\d )(?:doi\b|digital object identifier|(?:https?:\/\/)?(?:dx\.)?doi\.org)/i.test(text),
  )
  const doi = doiIn(stated.doi) ?? labelled.map(doiIn).find(Boolean)
  const opening = lines.find(({ text }) => opensText.test(text) && !/^(?:[1I]\.? )?introduction/i.test(text))
  if (!doi && !opening && !texts.some((text) => arxivStamp.test(text))) return {}

  const upright = lines.filter(({ text }) => !arxivStamp.test(text))
  const end = upright.findIndex(({ text }) => opensText.test(text))
  const printed = byline(upright.slice(0, end > 1 ? end : 25))
  // The properties may name whoever made the template, or only the first author.
  const page = letters(texts.join(''))
  const listed = authorList(stated.authors) ?? []
  const areOnPage = listed.every((name) => page.includes(letters(name.split(' ').at(-1) ?? '')))
  return {
    authors: authorList(areOnPage && listed.length >= printed.length ? listed : printed),
    doi,
    publishedAt: publicationDate(stated.date) ?? dateIn(texts),
  }
}
