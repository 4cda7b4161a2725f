import type { Parsed } from '../content.ts'
import { textOf, type Xml } from '../xml.ts'
import { attribute, child, childrenOf, isTrue, numberIn } from './elements.ts'
import { type Formatter, numberFormatter } from './shown/numberFormats.ts'
import { Omissions } from './shown/omissions.ts'
import type { Look, Run } from './shown/runs.ts'
import { maxColumns, Sheet, workbookOf } from './shown/sheet.ts'

type Style = { look: Look; show(value: number): string }

const namedFormats: Record<string, string> = {
  Percent: '0.00%',
  Fixed: '0.00',
  Standard: '#,##0.00',
  Scientific: '0.00E+00',
  Currency: '#,##0.00',
  'Euro Currency': '€#,##0.00',
}
const tagLooks: Record<string, Look> = {
  B: { isBold: true },
  S: { isStruck: true },
  Sup: { rise: 1 },
  Sub: { rise: -1 },
}

function styleOf(style: Xml | undefined, formatter: Formatter): Style {
  const font = (name: string) => attribute(child(style, 'Font'), name)
  const pattern = attribute(child(style, 'NumberFormat'), 'Format') ?? ''
  const rise = Number(font('VerticalAlign') === 'Superscript') - Number(font('VerticalAlign') === 'Subscript')
  return {
    look: { isBold: isTrue(font('Bold')), isStruck: isTrue(font('StrikeThrough')), rise, font: font('FontName') },
    show: formatter(namedFormats[pattern] ?? (/^[A-Z][a-z]{2}/.test(pattern) ? '' : pattern)),
  }
}

function richRuns(parent: Xml, look: Look): Run[] {
  return parent.children.flatMap((node) =>
    typeof node === 'string' ? { ...look, text: node } : richRuns(node, { ...look, ...tagLooks[node.name] }),
  )
}

function runsOf(data: Xml, { look, show }: Style): Run[] {
  const [type, value] = [attribute(data, 'Type'), textOf(data).trim()]
  if (type === 'Number' && value && Number.isFinite(Number(value))) return [{ ...look, text: show(Number(value)) }]
  if (type === 'Boolean') return [{ ...look, text: value === '1' ? 'TRUE' : 'FALSE' }]
  // A time alone is saved on the day before Excel's first.
  if (type === 'DateTime')
    return [
      {
        ...look,
        text: value
          .slice(0, 16)
          .replace(/^1899-12-31T|T00:00$/, '')
          .replace('T', ' '),
      },
    ]
  // A cell with runs has the font of its first.
  return richRuns(data, childrenOf(data).length > 0 ? {} : look)
}

/** Each element with its first and last place. It follows the one before, unless it gives its own. */
function* placed(elements: readonly Xml[], span: string): Generator<[Xml, number, number]> {
  let last = -1
  for (const element of elements) {
    const first = Math.max((numberIn(element, 'Index') ?? last + 2) - 1, 0)
    last = first + (numberIn(element, span) ?? 0)
    yield [element, first, last]
  }
}

/** Reads Excel 2003's XML, which many programs export under the ending `.xls`. */
export async function parseXmlWorkbook(workbook: Xml): Promise<Parsed> {
  const omissions = new Omissions()
  const formatter = await numberFormatter(false)
  const styles = new Map(
    childrenOf(child(workbook, 'Styles')).map((each) => [attribute(each, 'ID'), styleOf(each, formatter)]),
  )
  const plain = styleOf(undefined, formatter)
  const sheets = childrenOf(workbook, 'Worksheet').flatMap((part) => {
    if (/Hidden/.test(textOf(child(part, 'WorksheetOptions', 'Visible')))) {
      omissions.add('sheet')
      return []
    }
    const sheet = new Sheet(attribute(part, 'Name') ?? '', omissions)
    const table = child(part, 'Table')
    for (const [element, first, last] of placed(childrenOf(table, 'Column'), 'Span')) {
      if (!isTrue(attribute(element, 'Hidden'))) continue
      for (let column = first; column <= Math.min(last, maxColumns); column++) sheet.hiddenColumns.add(column)
    }
    for (const [element, row] of placed(childrenOf(table, 'Row'), 'Span')) {
      if (isTrue(attribute(element, 'Hidden'))) sheet.hiddenRows.add(row)
      for (const [cell, column, last] of placed(childrenOf(element, 'Cell'), 'MergeAcross')) {
        const [data, down] = [child(cell, 'Data'), numberIn(cell, 'MergeDown') ?? 0]
        const style = styles.get(attribute(cell, 'StyleID') ?? attribute(element, 'StyleID')) ?? plain
        if (data) sheet.set({ row, column }, runsOf(data, style))
        else if (attribute(cell, 'Formula')) omissions.addUncalculated(sheet.name)
        if (child(cell, 'Comment')) omissions.add('comment')
        if (down > 0 || last > column) sheet.merge({ row, column }, { row: row + down, column: last })
      }
    }
    for (const margin of childrenOf(child(part, 'WorksheetOptions', 'PageSetup'), 'Header', 'Footer'))
      sheet.addMargin(attribute(margin, 'Data') ?? '')
    return sheet
  })
  return workbookOf(sheets, omissions)
}
