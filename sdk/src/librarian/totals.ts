import type { Row } from '../evidence/table.ts'

const word =
  '(?:(?:grand|sub)[ -]?)?total(?:s|e|es|i)?|totaux|totaal|sum|somme|suma|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|razem|итого|всего|合计|总计|小计|合計|小計|المجموع'
const onlyWord = new RegExp(`^(?:${word})(?: ?\\(.*\\))?[ :.*]*$`, 'iu')
const withWord = new RegExp(`^(?:${word})[ :,–-]+(.+)| (?:${word}):?$`, 'iu')

/** A total adds up the rows from the table's start, or from one of this many latest sections and totals. */
const maxStarts = 32

type Mark = { rows: number; sums: Map<string, number> }

/**
 * Tells a table's own totals from its data, given its rows in order. The word alone does not always settle it: a row for
 * "Total Energies" is a total only if it adds up the rows above it.
 */
export class Totals {
  readonly #now: Mark = { rows: 0, sums: new Map() }
  readonly #starts: Mark[] = [{ rows: 0, sums: new Map() }]
  #section: string | undefined

  isTotal(row: Row, isLast: boolean): boolean {
    if (row.section !== this.#section) this.#mark()
    this.#section = row.section
    if (this.#judge(row, isLast)) {
      this.#mark()
      return true
    }
    const { sums } = this.#now
    this.#now.rows++
    for (const { column, value } of row.cells) if (value) sums.set(column, (sums.get(column) ?? 0) + Number(value))
    return false
  }

  #judge(row: Row, isLast: boolean): boolean {
    const texts = row.cells.filter(({ text, value }) => !value && text !== row.label && /\p{L}{2}/u.test(text))
    const [name, ...others] = [row.label, ...texts.map(({ text }) => text)].filter((text) => /\p{L}/u.test(text))
    if (name === undefined) {
      const isUnnamed = row.cells.every(({ value, text }) => value && text !== row.label)
      return isLast && isUnnamed && this.#addsUp(row, 2)
    }
    const isBare = others.length === 0
    if (onlyWord.test(name)) return isBare || isLast || this.#addsUp(row, 1)
    const match = withWord.exec(name)
    return match !== null && ((isBare && !/^\p{Lu}/u.test(match[1] ?? '')) || this.#addsUp(row, 1))
  }

  #addsUp({ cells }: Row, fewestRows: number): boolean {
    return this.#starts.some((start) => {
      const rows = this.#now.rows - start.rows
      const isSum = ({ column, value }: Row['cells'][number]) => {
        if (!value || Number(value) === 0) return false
        const sum = (this.#now.sums.get(column) ?? 0) - (start.sums.get(column) ?? 0)
        // Each row may have been rounded by half its last place, though never by a hundredth of the whole.
        const rounding = (rows / 2) * 10 ** -(value.split('.')[1]?.length ?? 0)
        return Math.abs(sum - Number(value)) <= Math.min(rounding, Math.abs(sum) / 100)
      }
      return rows >= fewestRows && cells.some(isSum)
    })
  }

  #mark(): void {
    this.#starts.push({ rows: this.#now.rows, sums: new Map(this.#now.sums) })
    if (this.#starts.length > maxStarts) this.#starts.splice(1, 1)
  }
}
