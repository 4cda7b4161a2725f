import type { Row } from '../evidence/table.ts'

/** A total adds up the rows from the table's start, or from one of this many latest sections, totals or rows. */
const maxStarts = 32

type Mark = { rows: number; sums: Map<string, number> }
type Figure = { column: string; value: number; place: number }

const figuresOf = ({ cells }: Row): Figure[] =>
  cells.flatMap(({ column, value }) =>
    value ? { column, value: Number(value), place: 10 ** -(value.split('.')[1]?.length ?? 0) } : [],
  )

/** Each row may have been rounded by half its last place, though never by a hundredth of the whole. */
const isSum = ({ value, place }: Figure, sum: number, rows: number) =>
  value !== 0 && Math.abs(sum - value) <= Math.min((rows / 2) * place, Math.abs(sum) / 100)

/** What the rows of a table have come to so far, in constant memory. */
export class RunningSums {
  readonly #now: Mark = { rows: 0, sums: new Map() }
  readonly #starts: Mark[] = [{ rows: 0, sums: new Map() }]
  readonly #ranges = new Map<string, { count: number; min: number; max: number }>()
  readonly #latest: Figure[][] = []

  add(row: Row): void {
    const { sums } = this.#now
    const figures = figuresOf(row)
    this.#now.rows++
    for (const { column, value } of figures) {
      sums.set(column, (sums.get(column) ?? 0) + value)
      const { count = 0, min = value, max = value } = this.#ranges.get(column) ?? {}
      this.#ranges.set(column, { count: count + 1, min: Math.min(min, value), max: Math.max(max, value) })
    }
    if (this.#latest.unshift(figures) > maxStarts) this.#latest.pop()
  }

  /** A later total may count from here. */
  mark(): void {
    this.#starts.push({ rows: this.#now.rows, sums: new Map(this.#now.sums) })
    if (this.#starts.length > maxStarts) this.#starts.splice(1, 1)
  }

  columnsAddedUpBy(row: Row, fewestRows: number): number {
    const figures = figuresOf(row)
    const counts = this.#starts.map((start) => {
      const rows = this.#now.rows - start.rows
      const since = (column: string) => (this.#now.sums.get(column) ?? 0) - (start.sums.get(column) ?? 0)
      return rows < fewestRows ? 0 : figures.filter((each) => isSum(each, since(each.column), rows)).length
    })
    return Math.max(...counts)
  }

  /** In how many columns a row that has been added holds the sum of all the others. */
  columnsHeadedBy(row: Row): number {
    const { rows, sums } = this.#now
    return figuresOf(row).filter((each) => rows > 2 && isSum(each, (sums.get(each.column) ?? 0) - each.value, rows))
      .length
  }

  isStatistic(row: Row, take: 'mean' | 'min' | 'max' | 'count'): boolean {
    const figures = figuresOf(row)
    const holds = ({ column, value, place }: Figure) => {
      const range = this.#ranges.get(column)
      if (!range || range.count < 2) return false
      const mean = (this.#now.sums.get(column) ?? 0) / range.count
      return take === 'mean' ? Math.abs(mean - value) <= place : range[take] === value
    }
    return take === 'mean' ? figures.some(holds) : figures.length > 0 && figures.every(holds)
  }

  /** Whether a row is one of the latest, plus or minus all those between them, as a profit is. */
  followsFromLatest(row: Row): boolean {
    return figuresOf(row).some((figure) => {
      let between = 0
      return this.#latest.some((figures, at) => {
        const value = figures.find(({ column }) => column === figure.column)?.value ?? 0
        const follows = at > 0 && [value + between, value - between].some((sum) => isSum(figure, sum, at + 1))
        between += value
        return follows
      })
    })
  }
}
