import type { Block } from '../content.ts'
import { isFigure } from '../grid.ts'

const sampleRows = 500

/** Shapes that can be read in one way only: `1,234.5`, `12.5` and `1,234,567`, and the same with the marks swapped. */
const withPoint = /^\D*(?:[\d,'’ ]*\.(?:\d{1,2}|\d{4,})|(?:0|\d+,\d{3}|\d{4,})\.\d+|\d+(?:,\d{3}){2,})\D*$/
const withComma = /^\D*(?:[\d.'’ ]*,(?:\d{1,2}|\d{4,})|(?:0|\d+\.\d{3}|\d{4,}),\d+|\d+(?:\.\d{3}){2,})\D*$/

/**
 * A language that writes numbers as a document's tables do, which decides whether `1.234` is more than a thousand.
 * Their other figures tell best: a Swiss report has German words and decimal points. Else it is the document's own.
 */
export function numberLanguage(blocks: readonly Block[], language = 'en'): string {
  let lead = 0
  for (const { cells } of blocks.flatMap(({ grid }) => grid?.rows.slice(0, sampleRows) ?? [])) {
    // The first column may number the rows: 1.1, 1.2.
    for (const cell of cells.slice(1).filter(isFigure))
      lead += Number(withPoint.test(cell)) - Number(withComma.test(cell))
  }
  return lead === 0 ? language : lead > 0 ? 'en' : 'de'
}
