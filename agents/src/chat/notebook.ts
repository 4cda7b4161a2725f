// What a model has been shown, under short references, and the exact claims that those references stand for.
import {
  type Amount,
  calculate,
  type Figure,
  faultOf,
  findAmounts,
  InputError,
  type Operand,
  type Passage,
  type RowQuery,
  type RowsResult,
  readAmount,
  type Source,
  type SourcedClaim,
  writeAmount,
} from '@scholar-swarm/sdk'
import { keyOf } from '../evidence/ranking.ts'
import { plantedSentences } from '../text/planted.ts'
import { type Span, splitSentences } from '../text/sentences.ts'
import { clip } from '../text/wording.ts'
import { describeSource, fence, placeOf } from './evidence.ts'

/** A sentence, or a row of a table, with its numbers by their letters. */
type Line = Span & { passage: Passage; figures: Map<string, Figure> }

export type Sum = { calculate: string; unit?: string | null; places?: number | null }
export type Note = Partial<Omit<Sum, 'calculate'>> & { text: string; from?: string | null; calculate?: string | null }

const reference = /\bL(\d+)([a-z]{1,2})\b/g
const letterOf = (at: number): string => (at < 26 ? '' : letterOf(at / 26 - 1)) + String.fromCharCode(97 + (at % 26))

export function refuse(problem: string): never {
  throw new InputError(problem, { fix: 'Use the references that were shown.' })
}

export class Notebook {
  readonly #language: string
  readonly #sources: Source[] = []
  readonly #lines: Line[] = []
  readonly #blocks = new Map<string, { head: string; body: string }>()
  readonly #tallies: Omit<SourcedClaim, 'text'>[] = []

  constructor(language: string) {
    this.#language = language
  }

  /** `S1`, `S2` and so on, in the order in which sources are met. */
  nameOf(source: Source): string {
    const at = this.#sources.findIndex(({ id }) => id === source.id)
    return `S${at < 0 ? this.#sources.push(source) : at + 1}`
  }

  /** Every source that has been met. */
  legend(): string {
    return fence('sources', this.#sources.map((each) => `${this.nameOf(each)}: ${describeSource(each)}`).join('\n'))
  }

  source(name: string): Source {
    return this.#sources[Number(/\d+/.exec(name)?.[0]) - 1] ?? refuse(`There is no source ${name}.`)
  }

  line(name: string): Line {
    return this.#lines[Number(/\d+/.exec(name)?.[0]) - 1] ?? refuse(`There is no line ${name}.`)
  }

  /**
   * Passages in the order of their sources, with a reference before each line and a letter for each number. What a
   * block shares with the one before it is not said again. Planted instructions are left out.
   */
  show(passages: readonly Passage[]): string {
    const runs = [...Map.groupBy(passages, ({ source }) => source.id).values()]
    let before = { label: '', head: '' }
    const blocks = runs
      .flatMap((run) => run.toSorted((a, b) => a.index - b.index))
      .map((passage) => {
        const shown =
          this.#blocks.get(keyOf(passage)) ??
          (passage.table ? this.#rows(passage) : { head: '', body: this.#prose(passage) })
        this.#blocks.set(keyOf(passage), shown)
        const label = `${this.nameOf(passage.source)} ${placeOf(passage)}`
        const isSame = label === before.label
        const lines = [isSame && shown.head === before.head ? '' : shown.head, shown.body]
        before = { label, head: shown.head }
        return fence(isSame ? 'ditto' : label, lines.filter(Boolean).join('\n'))
      })
    return blocks.join('\n')
  }

  #prose(passage: Passage): string {
    const sentences = splitSentences(passage.text)
    const planted = plantedSentences(passage.text, sentences)
    const shown = sentences.map((span) => {
      if (planted.has(span)) return '[…]'
      const figures = new Map<string, Figure>()
      let [marked, from] = ['', 0]
      for (const { start, end, ...amount } of findAmounts(span.text, passage.source.language)) {
        if (/^(?:\d\d?|(?:19|20)\d\d)$/.test(span.text.slice(start, end))) continue
        const letter = letterOf(figures.size)
        figures.set(letter, { ...amount, measure: clip(span.text, 120) })
        marked += `${span.text.slice(from, end)}{${letter}}`
        from = end
      }
      return `L${this.#lines.push({ ...span, passage, figures })} ${marked}${span.text.slice(from)}`
    })
    return shown.join('\n')
  }

  #rows(passage: Passage): { head: string; body: string } {
    const { rows = [], rowCount } = passage.table ?? {}
    const texts = passage.text.split('\n')
    const columns: string[] = []
    const shown = rows.flatMap(({ index, label, section, cells }, at) => {
      const figures = new Map<string, Figure>()
      const used = new Set<number>()
      const values = cells.flatMap(({ column, text, value, unit, scale, period }, place) => {
        if (place === 0 && text === label && !value) return []
        // Two columns may have one name.
        const known = columns.findIndex((name, position) => name === column && !used.has(position))
        const position = known < 0 ? columns.push(column) - 1 : known
        used.add(position)
        if (!value) return `${letterOf(position)}=${text}`
        const { subject } = passage.source
        const figure = { value, unit, scale, measure: label || column || 'Total', subject, period }
        figures.set(letterOf(position), { ...figure, cell: { row: index, place } })
        return `${letterOf(position)}=${writeAmount(figure).replace(/ million\b/, 'm')}`
      })
      const text = texts[at] ?? ''
      if (plantedSentences(text, splitSentences(text)).size > 0) return []
      const start = texts.slice(0, at).reduce((sum, { length }) => sum + length + 1, 0)
      const number = this.#lines.push({ text, start, end: start + text.length, passage, figures })
      const above = section && section !== rows[at - 1]?.section ? [`${section.split(' > ').at(-1)}:`] : []
      return [...above, `L${number} ${label} | ${values.join(' | ')}`]
    })
    const head = columns.map((column, at) => `${letterOf(at)}=${column}`).join(' | ')
    return { head: `From a table of ${rowCount} rows. Columns: ${head}`, body: shown.join('\n') }
  }

  /** Keeps what a query over all rows came to, and gives its reference. */
  tally(query: RowQuery, { result, hash, passages: [passage], rows }: RowsResult): string | undefined {
    if (!result || !passage) return undefined
    const at = passage.table?.rows.findIndex(({ index }) => rows.includes(index)) ?? 0
    const quote = passage.text.split('\n')[Math.max(0, at)] ?? ''
    return `T${this.#tallies.push({ quote, passage, tally: { query, result, hash } })}`
  }

  #operand(name: string): Omit<Operand<Passage>, 'name'> {
    const { text: quote, passage, figures } = this.line(name)
    return { quote, passage, figure: figures.get(name.replace(/^L\d+/, '')) ?? refuse(`There is no number ${name}.`) }
  }

  /** Works out an expression over references. A comparison has no result, and must be true. */
  work({ calculate: written, unit, places }: Sum) {
    const names = [...new Set(written.match(reference))]
    const operands = names.map((name, at) => ({ name: letterOf(at), ...this.#operand(name) }))
    if (operands.length === 0 || operands.length > 24 || written.length > 500)
      refuse('A calculation takes from 1 to 24 references such as L4a, in at most 500 characters.')
    const expression = written.replace(/[{}]/g, '').replace(reference, (name) => letterOf(names.indexOf(name)))
    const outcome = calculate(expression, new Map(operands.map(({ name, figure }) => [name, figure])))
    if (typeof outcome === 'boolean') return outcome ? { expression, operands } : refuse('The comparison is false.')
    const own = {
      unit: outcome.unit,
      scale: outcome.unit && Math.min(...operands.map(({ figure }) => figure.scale ?? 0)),
    }
    const wanted = unit?.trim() ? (readAmount(`1 ${unit}`) ?? { unit: clip(unit.trim(), 40), scale: 0 }) : own
    const value = outcome.value.div(`1e${wanted.scale || 0}`)
    const digits = Math.min(12, Math.max(0, places ?? Math.min(value.decimalPlaces(), Math.max(2, 2 - value.e))))
    const result: Amount = {
      value: value.toFixed(digits).replace(/^-(?=[0.]+$)/, ''),
      ...(wanted.unit && { unit: wanted.unit }),
      ...(wanted.scale && { scale: wanted.scale }),
    }
    return { expression, operands, result }
  }

  /** The quote of one line or a run of them. One cell that the text names makes it a figure. */
  #quoted(from: string, named: string[]): Omit<SourcedClaim, 'text'> {
    const lines = [...(from.match(/L?\d+/g) ?? []), ...named].map((name) => this.line(name))
    const passage = lines[0]?.passage ?? refuse('Give "from" or "calculate".')
    if (lines.some((line) => line.passage !== passage)) refuse('Its lines must be in one block. Make a claim for each.')
    const [only, other] = named
    if (only && !other && passage.table && new Set(lines).size === 1) return this.#operand(only)
    const [start, end] = [Math.min(...lines.map((line) => line.start)), Math.max(...lines.map((line) => line.end))]
    return { quote: passage.text.slice(start, end), passage }
  }

  /** With the marks of the report's language, since 5,500 is five and a half in German. */
  #write(amount: Amount): string {
    const places = Math.min(20, amount.value.split('.')[1]?.length ?? 0)
    const style = { minimumFractionDigits: places, maximumFractionDigits: places, numberingSystem: 'latn' }
    const digits = new Intl.NumberFormat(this.#language.replace(/-.*/, ''), style)
    return writeAmount(amount).replace(/\d[\d,.]*/, digits.format(amount.value.replace('-', '') as `${number}`))
  }

  /** @throws InputError with what the model must put right. */
  claimOf({ text: written, from, calculate: sum, ...format }: Note): SourcedClaim {
    const tallied = /\bT(\d+)\b/.exec(from ?? '')
    const calculation = sum ? this.work({ ...format, calculate: sum }) : undefined
    const [first] = calculation?.operands ?? []
    const grounds: Omit<SourcedClaim, 'text'> = first
      ? { quote: first.quote, passage: first.passage, calculation }
      : tallied
        ? (this.#tallies[Number(tallied[1]) - 1] ?? refuse(`There is no tally ${from}.`))
        : this.#quoted(from ?? '', [...new Set(written.match(reference))])
    const result = grounds.calculation?.result ?? grounds.tally?.result
    // A model may write the sign or the scale that code is about to put in.
    const text = written.replace(
      /(\p{Sc}?)\{(L\d+[a-z]+|=|T\d+)\}(%| (?:thousand|[mb]illion)\b)?/gu,
      (_, before, name, after = '') => {
        const amount = this.#write(
          name.startsWith('L') ? this.#operand(name).figure : (result ?? refuse('It has no result.')),
        )
        return (amount.includes(before) ? '' : before) + amount + (amount.includes(after.trim()) ? '' : after)
      },
    )
    const claim = { ...grounds, text: text.trim() }
    const fault = !claim.text || claim.text.length > 1200 ? 'Its text must have 1 to 1,200 characters.' : faultOf(claim)
    return fault ? refuse(fault) : claim
  }
}
