import type { Row } from '../evidence/table.ts'
import { RunningSums } from './runningSums.ts'

const word =
  '(?:(?:grand|sub)[ -]?)?total(?:s|e|es|i)?|totaux|totaal|sum|somme|suma|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|razem|итого|всего|合计|总计|小计|合計|小計|المجموع'
const onlyWord = new RegExp(`^(?:${word})(?: ?\\(.*\\))?[ :.*]*$`, 'iu')
const withWord = new RegExp(`^(?:${word})[ :,–-]+(.+)| (?:${word}):?$`, 'iu')
const whole = /^(?:all|overall|group|consolidated|combined|company|world|national|full year)\b/i
const statistic = /^(?:(?<mean>average|avg|mean)|(?<min>min(?:imum)?)|(?<max>max(?:imum)?)|(?<count>count)|median):?$/i
/** The lines of a statement or a bill that follow from those above them. */
const outcome =
  /\b(?:net|gross|profit|loss|income|earnings|margin|result|ebit\w*|surplus|deficit|balance|due|payable|expenses|costs|assets|liabilities|equity)\b/i
const part =
  /^\W*(?:of which|o\/w|thereof|including|incl\.|davon|darunter|dont|de los cuales|в том числе|其中)(?!\p{Script=Latin})/iu
const remark = /^\*|^\w+:|\.$/

/** What a row is called, and whether it has only figures besides. */
function nameOf(row: Row) {
  const texts = row.cells.filter(({ text, value }) => !value && text !== row.label && /\p{L}{2}/u.test(text))
  const [name, ...others] = [row.label, ...texts.map(({ text }) => text)].filter((text) => /\p{L}/u.test(text))
  return { name, isBare: others.length === 0 }
}

/** For a row whose table is not all at hand, so that its figures cannot be tested. */
export function isNamedAsSummary(row: Row): boolean {
  const { name = '', isBare } = nameOf(row)
  return onlyWord.test(name) || (isBare && [withWord, whole, statistic, part].some((pattern) => pattern.test(name)))
}

/** A `derived` row seems to follow from other rows, and is not called a total. It can be neither counted nor left out. */
export type RowKind = 'record' | 'summary' | 'derived'

/**
 * Tells a table's own totals, averages, "of which" lines and footnotes from its data, given its rows in order. The word alone does not always
 * settle it: a row for "Total Energies" is a total only if it adds up the rows above it, and "Max" may be a person.
 */
export class Totals {
  readonly #sums = new RunningSums()
  #section: string | undefined
  #first: Row | undefined
  #widest = 0
  #haveWords = false

  kindOf(row: Row, isLast: boolean): RowKind {
    if (row.section !== this.#section) this.#sums.mark()
    this.#section = row.section
    const { name, isBare } = nameOf(row)
    if (isBare && part.test(name ?? '')) return 'summary'
    if (this.#isTotal(row, name, isBare, isLast)) {
      this.#sums.mark()
      return 'summary'
    }
    const kind = isBare && this.#isDerived(row, name, isLast) ? 'derived' : 'record'
    this.#first ??= row
    this.#widest = Math.max(this.#widest, row.cells.length)
    this.#haveWords ||= !isBare
    this.#sums.add(row)
    return kind
  }

  /** The first row, if it adds up all the others, as "All regions" may. Only the table's end shows that. */
  get opening(): Row | undefined {
    const row = this.#first
    const { name = '', isBare = false } = row ? nameOf(row) : {}
    // One column may add up by chance.
    return row && isBare && this.#sums.columnsHeadedBy(row) >= (whole.test(name) ? 1 : 2) ? row : undefined
  }

  #isTotal(row: Row, name: string | undefined, isBare: boolean, isLast: boolean): boolean {
    const addsUp = (fewestRows: number) => this.#sums.columnsAddedUpBy(row, fewestRows) > 0
    if (name === undefined)
      return isLast && row.cells.every(({ value, text }) => value && text !== row.label) && addsUp(2)
    if (onlyWord.test(name)) return isBare || isLast || addsUp(1)
    const match = withWord.exec(name)
    if (match) return (isBare && !/^\p{Lu}/u.test(match[1] ?? '')) || addsUp(1)
    if (!isBare) return false
    if (row.cells.length === 1) return this.#widest > 2 && name.split(' ').length > 2 && (isLast || remark.test(name))
    const taken = statistic.exec(name)?.groups
    if (taken) {
      const take = (['mean', 'min', 'max', 'count'] as const).find((each) => taken[each])
      return !take || this.#sums.isStatistic(row, take)
    }
    return whole.test(name) && addsUp(2)
  }

  #isDerived(row: Row, name: string | undefined, isLast: boolean): boolean {
    if (name && outcome.test(name) && this.#sums.followsFromLatest(row)) return true
    // It lacks the words that the records have, or stands where a total would.
    if (!this.#haveWords && !isLast) return false
    return this.#sums.columnsAddedUpBy(row, 3) > 0 || this.#sums.columnsAddedUpBy(row, 2) > 1
  }
}
