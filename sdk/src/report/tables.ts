// Which columns of a report's tables hold figures, and a table as CSV.
import { readAmount, writeUnit } from '../evidence/amounts.ts'
import type { Amount } from '../evidence/table.ts'
import { type Block, type Line, type Table, tamed, textOf, withoutMarks } from './blocks.ts'

const wordsIn = (cell: Line = []) => tamed(textOf(withoutMarks(cell))).trim()
const isBlank = (text: string) => /^[-–—]?$/.test(text)

/** A code has leading zeros, a plus, or more digits than a spreadsheet keeps. */
const isCode = (text: string) => /^(?:0\d|\+\d+(?: |$))|\d{16}/.test(text)

/** For each column, whether all that it holds are figures. The first names the rows. */
export function figureColumns({ columns, rows }: Table): boolean[] {
  return columns.map((_, at) => {
    const texts = rows.map((cells) => wordsIn(cells[at])).filter((text) => !isBlank(text))
    return at > 0 && texts.length > 0 && texts.every((text) => !isCode(text) && readAmount(text))
  })
}

export function tablesIn(blocks: Block[]): Table[] {
  return blocks.flatMap((block) =>
    block.type === 'table' ? block : block.type === 'group' ? tablesIn(block.blocks) : [],
  )
}

/** An apostrophe keeps a spreadsheet from running a text, or from taking it for a number or a date. A year may be one. */
function asText(text: string): string {
  const isAtRisk = /^[=+\-@＝＋－＠]|^[\d.,(][\d\s.,:/()%eE+-]*$/.test(text) && !/^[1-9]\d{0,14}$/.test(text)
  return text && `"${isAtRisk ? "'" : ''}${text.replaceAll('"', '""')}"`
}

/**
 * A figure is a bare number. Its unit is in its column's name or, where they differ, in a column beside it. `values` are
 * those of the report's claims, and settle whether a lone mark, as in 1,500, parts thousands or decimals.
 */
export function renderCsv(table: Table, language: string, values: readonly string[]): string {
  function amountIn(text: string): Amount | undefined {
    const [own, english] = [readAmount(text, language), readAmount(text)]
    if (isCode(text)) return undefined
    return english && values.includes(english.value) && !values.includes(own?.value ?? '') ? english : own
  }
  const columns = table.columns.flatMap((column, at) => {
    const [name, texts] = [wordsIn(column), table.rows.map((cells) => wordsIn(cells[at]))]
    const amounts = texts.map((text) => (at > 0 ? amountIn(text) : undefined))
    const cells = texts.map((text, row) => amounts[row]?.value ?? (isBlank(text) ? '' : asText(text)))
    const [unit, other] = new Set(amounts.flatMap((amount) => (amount ? writeUnit(amount) : [])))
    if (other === undefined) return [[asText(unit && !name.includes(unit) ? `${name} (${unit})` : name), ...cells]]
    return [
      [asText(name), ...cells],
      [asText(`${name} (unit)`), ...amounts.map((amount) => asText(amount ? writeUnit(amount) : ''))],
    ]
  })
  const lines = [table.columns, ...table.rows].map((_, row) => columns.map((cells) => cells[row]).join(','))
  // Excel reads a file as UTF-8 only if it starts with this mark.
  return `\ufeff${lines.join('\r\n')}\r\n`
}
