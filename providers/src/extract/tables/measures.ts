import { type Note, readNote } from './notes.ts'

/** What kind of figure a label or a column's name announces. Only money and what is unnamed take a table's scale. */
export type Kind = 'percent' | 'perShare' | 'shares' | 'count' | 'ratio'

/** What a label or a column's name says about its figures. */
export type Measure = Note & { kind?: Kind; unit?: string }

const perShare =
  /\bper[- ](?:[\p{L}-]+ ){0,4}(?:share|unit|ADS|option|aktie)\b|\b(?:EPS|DPS)\b|\b(?:exercise|share|stock|average|closing|grant|strike) price\b|\bgrant[- ]date fair value\b|\bje aktie\b/iu

/** Shares are bought and sold for money too, so the word alone does not say that they are being counted. */
const shareCount =
  /^shares\b|\bshares(?: \([^()]*\))?:?$|\bshares (?:outstanding|used)\b|\b(?:weighted|average|dilutive|number of)\b.{0,40}\b(?:shares|options|units|awards|RSUs)\b/i

function kindOf(whole: string): Kind | undefined {
  const text = whole.replace(/\bexcept\b.*/i, '')
  if (/(?<![\d.] ?)%|\bper ?cent(?:ages?)?\b|\bprozent\b/i.test(text)) return 'percent'
  // "Dividends ($0.72 per share)" and "Common stock, 500 shares issued" describe amounts of money.
  if (/\p{Sc} ?[\d.]|\bpar value\b|\d (?:\w+ )?shares\b|\bshares(?: \w+)?\W+\d/iu.test(text)) return undefined
  const [lead = '', ...rest] = text.split(perShare)
  const isTraded =
    /\b(?:(?:re)?purchases?|issuance|sale|proceeds|payments?|acquisition|value|cost|amount|price)\b/i.test(lead)
  if (shareCount.test(lead) && (!isTraded || /\bnumber of\b/i.test(lead))) return 'shares'
  if (rest.length > 0 && !/\b(?:total|aggregate)\b.*\bvalue\b/i.test(text)) return 'perShare'
  if (/\b(?:number|no\.) of\b|\b(?:headcount|anzahl)\b|\b(?:counts?|workforce|-time employees)$/i.test(text))
    return 'count'
  return /\bratios?\b|\bturns$|^days\b|\((?:in )?(?:years|months|days|times)\)|\bin (?:years|months|days)$|^years$/i.test(
    text,
  )
    ? 'ratio'
    : undefined
}

export function measureOf(text: string, note: Note): Measure {
  const [, bracketed, bare] = /[([](?:in )?([^()[\]\d\s]{1,12})[)\]]$|\b([kMGT]Wh?|kg|km)$/.exec(text.slice(-20)) ?? []
  const unit = bracketed ?? bare
  const isUnit =
    unit &&
    !note.scale &&
    /^(?:[kMGT]?(?:Wh?|B|Hz|J|t)|[kmc]?[mgl][²³]?|°[CF]|h|ha|tonnes|tons|cents|pence|years|months|days|hours)(?:\/\p{L}+)?$/u.test(
      unit,
    )
  return { ...note, kind: kindOf(text), ...(isUnit && { unit }) }
}

/** Only the remark in a label, in brackets or after a comma, is a note: "Euro notes" are not counted in euros. */
export function labelMeasure(label: string): Measure {
  const [remark] = /[([][^()[\]]{1,100}[)\]]:?$|(?:, | in )[^,()]{1,30}$/.exec(label.slice(-110)) ?? []
  return measureOf(label, remark ? readNote(remark) : {})
}

/** Whether a note's exception, such as "except store counts", names the figures of a row or a column. */
export function isExcepted({ except }: Note, name: string): boolean {
  // A label that quotes the excepted figure, as in "$0.01 par value", is not the label of that figure.
  if (!except || /\p{Sc} ?\d/u.test(name)) return false
  const stems = (text: string) => (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.replace(/s$/, ''))
  const own = new Set(stems(name))
  return except.split(/,|\band\b|\bor\b/).some((part) => {
    const words = stems(part).filter((word) => !/^(?:for|per|share|data|amount|information|figure)$/.test(word))
    return words.length > 0 && words.every((word) => own.has(word))
  })
}
