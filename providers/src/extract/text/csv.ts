import type { Parsed } from '../content.ts'
import { sheetBlocks } from '../tables/sheet.ts'

export async function parseCsv(text: string, delimiter: string): Promise<Parsed> {
  const { parse, CsvError } = await import('csv-parse/sync')
  const body = text.replace(/^\s*"?sep=."?\n/, '').replace(/^# (?=\w)|^```\w*$/gm, '')
  const options = { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' }
  // Spreadsheets write ="007" to keep a value from being read as a number.
  const blocksOf = (rows: string[][]) =>
    sheetBlocks(rows.map((row) => ({ cells: row.map((cell) => cell.replace(/^="(.*)"$/, '$1')) })))
  try {
    return { blocks: blocksOf(parse(body, options)) }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    return {
      blocks: blocksOf(parse(body, { ...options, quote: false })),
      warnings: ['A quotation mark is never closed, so every separator was taken to end a field. Check the quoting.'],
    }
  }
}
