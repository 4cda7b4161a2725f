// What the makers of other files than a bundle's need.
export {
  type Block,
  type Chart,
  type Document,
  type Item,
  type Line,
  type Table,
  tamed,
  textOf,
  withoutMarks,
} from './blocks.ts'
export { alternativeOf, captionOf, chartColours, chartFontSize, type Drawing, drawingOf, type Shape } from './chart.ts'
export { documentOf } from './document.ts'
export { renderHtml } from './html.ts'
export { paperOf } from './paper.ts'
export { figureColumns, renderCsv, tablesIn } from './tables.ts'
