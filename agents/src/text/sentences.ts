/** A piece of a text: `text` is exactly what lies between the two offsets. */
export type Span = { text: string; start: number; end: number }

/** These stand before a name or a figure, so a capital after them starts nothing new. */
const neverFinal = new Set(
  `mr mrs ms dr prof st ste mt ft gen col lt maj capt cmdr adm sgt rev hon sen rep gov pres messrs mme mlle sr sra
  vs v cf viz e.g i.e approx ca z.b bzw vgl ggf d.h u.a hr fr lit pron`.split(/\s+/),
)
/** These are abbreviations before a figure ("No. 5"), and may be ordinary words elsewhere. */
const beforeFigure = new Set(
  `no nos nr vol vols p pp fig figs eq sec ch art op tab abb est c b d r fl al
  jan feb mar apr jun jul aug sep sept oct nov dec`.split(/\s+/),
)
/** These end a sentence as often as not, so the next word decides. */
const sometimesFinal = new Set('inc ltd co corp bros jr etc al dept univ ave blvd rd ph.d usw'.split(' '))
const opener =
  /^["“‘(]?(?:The|An?|It|Its|He|She|They|We|His|Her|Their|This|That|These|Those|There|In|On|At|As|By|For|From|With|After|Before|During|However|But|When|While|Since|Although|If|Some|Most|Many) /
/** German writes an ordinal with a stop, as in "am 20. April". */
const germanOrdinal = /\b(?:am|im|vom|zum|de[mnrs]|das|die|bis) \d{1,2}$/i
const germanMonth = /^(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jahrhundert)/

const stop = /[.!?…]+["'”’»)\]*_]*(?:\[\d{1,3}\])*|[。！？؟।]+[」』”）]*/g
const listMarker = /^\s*(?:(?:[-*+•▪◦‣>]|\d{1,2}[.)])\s+)*/
/** Cells between bars or tabs, or written out as in "Name: Orrin; Height: 90 m". */
const tableRow = /^\s*\||\s\|\s|\t|^[^:;.]{1,60}: [^;]{1,200}; \p{Lu}[^:;.]{0,40}: /u

function endsSentence(line: string, at: number, mark: string): boolean {
  if (!/^[.!?…]/.test(mark)) return true
  const before = line.slice(Math.max(0, at - 24), at)
  const rest = line.slice(at + mark.length, at + mark.length + 24)
  const next = rest.trimStart()
  const word = /[\p{L}\p{N}.]*$/u.exec(before)?.[0] ?? ''
  if (next === rest) {
    // Text taken from markup often loses the space, as in "in 1990.The dam". Names in code and addresses do not count.
    if (!/^\p{Lu}(?:\p{Ll}+,? | )/u.test(next) || !/(?:\p{Ll}{2}|\d|[)"”])$/u.test(before)) return false
    if (/[/@`_]\S*$/.test(before)) return false
  }
  if (/^[\p{Ll},;:)–—]/u.test(next)) return false
  if (!mark.startsWith('.')) return mark.length === 1 ? !next.startsWith('(') : opener.test(next)
  if (mark.length > 1 && !mark.startsWith('..')) return !next.startsWith('(')
  const lower = word.toLowerCase()
  if (neverFinal.has(lower)) return word.length <= 2 && word === word.toUpperCase() && opener.test(next)
  if (beforeFigure.has(lower) && /^[\d(]/.test(next)) return false
  if (sometimesFinal.has(lower) || /^(?:\p{L}\.)+\p{L}$|^\p{Lu}$/u.test(word)) {
    return opener.test(next) || /°[CF]$/.test(before)
  }
  return germanOrdinal.test(before) ? opener.test(next) : !(/^\d{1,2}$/.test(word) && germanMonth.test(next))
}

/** Whether a bracket that is open at `at` closes soon after, so that the stop lies inside an aside. */
function insideBrackets(line: string, from: number, at: number): boolean {
  const before = line.slice(Math.max(from, at - 200), at)
  return before.lastIndexOf('(') > before.lastIndexOf(')') && /^[^(]{0,200}\)/.test(line.slice(at, at + 201))
}

/**
 * Cuts a text into sentences. A line break always ends one, a table row is one, and list markers are left out.
 *
 * @example splitSentences('Dr. Li left. It rained.').map(({ text }) => text) // ['Dr. Li left.', 'It rained.']
 */
export function splitSentences(text: string): Span[] {
  const spans: Span[] = []
  for (const { 0: line, index: offset } of text.matchAll(/[^\r\n]+/g)) {
    let from = listMarker.exec(line)?.[0].length ?? 0
    const cut = (to: number) => {
      const piece = line.slice(from, to)
      const trimmed = piece.trim()
      const start = offset + from + piece.length - piece.trimStart().length
      if (/[\p{L}\p{N}]/u.test(trimmed)) spans.push({ text: trimmed, start, end: start + trimmed.length })
      from = to
    }
    if (!tableRow.test(line)) {
      for (const { 0: mark, index } of line.matchAll(stop)) {
        const end = index + mark.length
        if (index >= from && endsSentence(line, index, mark) && !insideBrackets(line, from, end)) cut(end)
      }
    }
    cut(line.length)
  }
  return spans
}
