import { find, findAll, textOf, type Xml } from '../../xml.ts'
import { attribute, childrenOf, isTrue, numberIn } from '../elements.ts'
import { chartPieces } from '../shown/chart.ts'
import { unrounded } from '../shown/numberFormats.ts'
import type { Piece } from '../shown/paragraphs.ts'
import { box } from '../shown/symbols.ts'
import { Styles } from './styles.ts'

const wordsOf = (element: Xml) => childrenOf(element, 'p').map(textOf).join(' ')

/** A chart keeps a copy of its figures as a table. Without `hasFigures`, only its titles are read. */
export function readChart(content: Xml, hasFigures: boolean): Piece[] {
  const styles = new Styles().add(find(content, 'automatic-styles'))
  const titles = findAll(content, 'title', 'subtitle', 'footer').map(wordsOf)
  if (!hasFigures) return chartPieces(titles, [])
  const [names = [], ...rows] = findAll(find(content, 'table'), 'table-row').map((row) => childrenOf(row, 'table-cell'))
  const series = findAll(content, 'series')
  const columnOf = (range = '') => (/^local-table\.\$[A-Z]\$/.test(range) ? range.charCodeAt(13) - 65 : undefined)
  // A scatter chart has a column of x values in place of categories.
  const domain = find(series[0], 'domain')
  const along = domain ? (columnOf(attribute(domain, 'cell-range-address')) ?? 1) : 0
  const chartStyle = (element: Xml | undefined) => attribute(element, 'style-name')
  const isShare = isTrue(styles.property('chart', chartStyle(find(content, 'plot-area')), 'percentage', 'chart'))
  function isPercent(column: number): boolean {
    const own =
      series.find((each) => columnOf(attribute(each, 'values-cell-range-address')) === column) ?? series[column - 1]
    const axis = findAll(content, 'axis').find(
      (each) => attribute(each, 'name') === (attribute(own, 'attached-axis') ?? 'primary-y'),
    )
    const formats = [own, isShare ? undefined : axis].map((each) =>
      styles.property('chart', chartStyle(each), 'data-style-name'),
    )
    return formats.some((format) => styles.chain('percentage-style', format).length > 0)
  }
  const label = (cell: Xml | undefined) => findAll(cell, 'p').slice(0, 1).map(textOf).join('')
  const columns = names.map((name, column) => {
    const asPercent = isPercent(column)
    const points = rows.map((cells, at): [string, string] => {
      const value = numberIn(cells[column], 'value')
      return [label(cells[along]) || String(at + 1), value === undefined ? '' : unrounded(value, asPercent)]
    })
    return { name: label(name), points }
  })
  return chartPieces(
    titles,
    columns.filter((_, column) => column > 0 && column !== along),
  )
}

/** What a form's control shows. */
export function controlText(control: Xml | undefined): string {
  const [label = '', value] = [attribute(control, 'label'), attribute(control, 'current-value')]
  switch (control?.name) {
    case 'checkbox':
      return box((attribute(control, 'current-state') ?? attribute(control, 'state')) === 'checked') + label
    case 'radio':
      return box(isTrue(attribute(control, 'current-selected') ?? attribute(control, 'selected'))) + label
    case 'listbox':
      return childrenOf(control, 'option')
        .filter((option) => isTrue(attribute(option, 'current-selected') ?? attribute(option, 'selected')))
        .map((option) => attribute(option, 'label'))
        .join(', ')
    case 'password':
    case 'hidden':
    case 'button':
      return ''
    default:
      return value ?? attribute(control, 'value') ?? label
  }
}

/** What a form field that came from Word is set to. */
export function fieldmarkText(mark: Xml): string {
  const values = (name: string) =>
    childrenOf(mark, 'param').flatMap((each) =>
      attribute(each, 'name') === name ? (attribute(each, 'value') ?? '') : [],
    )
  if (attribute(mark, 'type')?.endsWith('FORMCHECKBOX')) return box(isTrue(values('Checkbox_Checked')[0]))
  return values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)] ?? ''
}
