import { superscript } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'
import { sheetBlocks } from '../tables/sheet.ts'
import { find, findAll, textOf, type Xml } from '../xml.ts'
import { type Archive, relationId } from './archive.ts'

/** Excel's own limits. */
const maxColumns = 16_384
const maxRows = 1_048_576

/** Days between the two starts that Excel counts dates from. */
const days1900To1904 = 1462

function position(reference: string | undefined): { row: number; column: number } | undefined {
  const [, letters, digits] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference ?? '') ?? []
  if (!letters) return undefined
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)
  return { row: Math.min(Number(digits), maxRows) - 1, column: Math.min(column, maxColumns) - 1 }
}

/** Without the pronunciation guides that Japanese text carries. */
function stringOf(item: Xml | undefined): string {
  const wordsOf = (part: Xml) => textOf(find(part, 't') ?? part)
  const isRaised = (run: Xml) => find(run, 'vertAlign')?.attributes.val === 'superscript'
  return findAll(item, 't', 'r', 'rPh')
    .map((part) => (part.name === 'rPh' ? '' : isRaised(part) ? superscript(wordsOf(part)) : wordsOf(part)))
    .join('')
    .replace(/_x([0-9A-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
}

/** Shows a cell as Excel does, since the format holds its unit: 0.125 may be 12.5%, and 45000 a date. */
async function cellReader(archive: Archive, main: string, workbook: Xml): Promise<(cell: Xml) => string> {
  const { format, getFormatFromId, getFormatDateInfo, isDateFormat, isValidFormat } = await import('numfmt')
  const related = await archive.related(main)
  const part = (type: string) => archive.xml(related.find((each) => each.type === type)?.name ?? `xl/${type}.xml`)
  const strings = findAll(await part('sharedStrings'), 'si').map(stringOf)
  const styles = await part('styles')
  const custom = new Map(
    findAll(find(styles, 'numFmts'), 'numFmt').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  )
  const shift = /^(?:1|true)$/.test(find(workbook, 'workbookPr')?.attributes.date1904 ?? '') ? days1900To1904 : 0
  const plain = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)))
  const formats = findAll(find(styles, 'cellXfs'), 'xf').map(({ attributes: { numFmtId = '0' } }) => {
    const pattern = custom.get(numFmtId) ?? getFormatFromId(Number(numFmtId))
    if (!pattern || /^(?:general|@)$/i.test(pattern) || !isValidFormat(pattern)) return plain
    const date = isDateFormat(pattern) ? getFormatDateInfo(pattern) : undefined
    // 1/2/24 reads differently from one country to the next.
    // A currency's locale must not turn 1,410 into 1.410.
    const shown =
      date?.day && date.year
        ? `yyyy-mm-dd${date.hours ? ' hh:mm' : ''}`
        : pattern.replace(/(?<=\[\$[^\]-]+)-[^\]]+/g, '')
    return (value: number) =>
      format(shown, value + (date?.month ? shift : 0), { throws: false }).replace(/(?<=\p{Sc}) +/u, '')
  })
  return (cell) => {
    const { t: type = 'n', s: style = '0' } = cell.attributes
    const value = textOf(find(cell, 'v'))
    if (type === 'inlineStr') return stringOf(find(cell, 'is'))
    if (value === '') return ''
    if (type === 's') return strings[Number(value)] ?? ''
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE'
    return type === 'n' && Number.isFinite(Number(value)) ? (formats[Number(style)] ?? plain)(Number(value)) : value
  }
}

async function readSheet(archive: Archive, name: string, show: (cell: Xml) => string) {
  const grid: string[][] = []
  let next = 0
  let uncalculated = 0
  const rest = await archive.xml(name, (row) => {
    if (row.name !== 'row') return false
    const at = Math.min(Number(row.attributes.r) || next + 1, maxRows) - 1
    const cells: string[] = []
    let column = -1
    for (const cell of findAll(row, 'c')) {
      column = position(cell.attributes.r)?.column ?? column + 1
      const text = show(cell)
      if (text) cells[column] = text
      else if (cell.attributes.t !== 'str' && find(cell, 'f')) uncalculated++
    }
    if (cells.length > 0) grid[at] = cells
    next = at + 1
    return true
  })
  for (const { attributes } of findAll(rest, 'mergeCell')) {
    const [from, to] = (attributes.ref ?? '').split(':').map(position)
    const text = from && grid[from.row]?.[from.column]
    if (!text || !to) continue
    for (const cells of grid.slice(from.row, to.row + 1)) {
      for (let column = from.column; cells && column <= Math.min(to.column, from.column + 100); column++)
        cells[column] = text
    }
  }
  return { rows: Array.from(grid, (cells) => Array.from(cells ?? [], (cell) => cell ?? '')), uncalculated }
}

export async function parseWorkbook(archive: Archive, main: string): Promise<Parsed> {
  const workbook = await archive.xml(main)
  const related = await archive.related(main)
  const show = await cellReader(archive, main, workbook)
  const sheets: Block[][] = []
  const warnings: string[] = []
  for (const sheet of findAll(workbook, 'sheet')) {
    const { name = '', state = 'visible' } = sheet.attributes
    if (state !== 'visible') {
      warnings.push('A hidden sheet was left out. Unhide it to include it.')
      continue
    }
    const part = related.find(({ id }) => id === relationId(sheet))?.name ?? ''
    const { rows, uncalculated } = await readSheet(archive, part, show)
    if (uncalculated > 0) {
      warnings.push(
        `Formulas in the sheet "${name}" have no saved value. Open it in a spreadsheet program and save it.`,
      )
    }
    if (rows.length > 0) sheets.push([{ text: name, level: 1 }], sheetBlocks(rows))
  }
  return { blocks: sheets.flat(), warnings: [...new Set(warnings)] }
}
