import { type Block, type Chart, type Document, type Item, type Line, type Span, type Table, tamed } from './blocks.ts'
import { alternativeOf, captionOf, drawingOf, type Shape } from './chart.ts'
import { style } from './style.ts'
import { figureColumns } from './tables.ts'

/** The page loads nothing and runs nothing. */
export const pageSettings = [
  '<meta charset="utf-8">',
  '<meta name="viewport" content="width=device-width, initial-scale=1">',
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
]

const tags = { strong: 'b', aside: 'small', mark: 'mark' }

/** Line breaks are kept, and show only in a quote. */
function escaped(raw: string): string {
  const text = raw.split('\n').map(tamed).join('\n')
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

function spanOf(span: Span): string {
  if (typeof span === 'string') return escaped(span)
  switch (span.type) {
    case 'fact':
      return escaped(span.text)
    case 'cite':
      return span.marks
        .map(
          (mark) =>
            `<button class="cite" popovertarget="quote-${mark}" aria-label="Show quote ${mark}">${mark}</button>`,
        )
        .join('')
    case 'label':
      return `<span class="label ${escaped(span.kind)}">${escaped(span.text)}</span> `
    case 'link':
      return `<a href="${escaped(span.href)}" rel="noreferrer">${lineOf(span.text)}</a>`
    default:
      return `<${tags[span.type]}>${lineOf(span.text)}</${tags[span.type]}>`
  }
}

const lineOf = (spans: Line) => spans.map(spanOf).join('')

function listOf(items: Item[] = []): string {
  const all = items.map((item) => `<li dir="auto">${lineOf(item.text)}${listOf(item.items)}</li>`)
  return all.length > 0 ? `<ul>\n${all.join('\n')}\n</ul>` : ''
}

function tableOf(table: Table): string {
  const looks = figureColumns(table).map((isFigure) => (isFigure ? ' class="figure"' : ''))
  const rowOf = (tag: string, cells: Line[]) =>
    `<tr>${cells.map((cell, at) => `<${tag}${looks[at] ?? ''} dir="auto">${lineOf(cell)}</${tag}>`).join('')}</tr>`
  return `<table>\n${[rowOf('th', table.columns), ...table.rows.map((cells) => rowOf('td', cells))].join('\n')}\n</table>`
}

function shapeOf(shape: Shape): string {
  const place = `x="${shape.x}" y="${shape.y}"`
  if (shape.type === 'text') return `<text ${place} text-anchor="${shape.anchor}">${escaped(shape.text)}</text>`
  const look = shape.type === 'bar' && shape.isNegative ? 'negative' : shape.type
  return `<rect class="${look}" ${place} width="${shape.width}" height="${shape.height}"></rect>`
}

function chartOf(chart: Chart): string {
  const { width, height, shapes } = drawingOf(chart)
  const svg = `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escaped(alternativeOf(chart))}">`
  return `<figure><figcaption dir="auto">${escaped(captionOf(chart))}</figcaption>${svg}${shapes.map(shapeOf).join('')}</svg></figure>`
}

function blockOf(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `<h${block.level} dir="auto">${lineOf(block.text)}</h${block.level}>`
    case 'paragraph':
      return `<p${block.look ? ` class="${block.look}"` : ''} dir="auto">${lineOf(block.text)}</p>`
    case 'list':
      return listOf(block.items)
    case 'table':
      return tableOf(block)
    case 'chart':
      return chartOf(block)
    case 'quote':
      return `<blockquote dir="auto">${lineOf(block.text)}</blockquote>`
    case 'group':
      return block.look === 'footer'
        ? `<footer>${blocksOf(block.blocks)}</footer>`
        : `<div class="${block.look}">${blocksOf(block.blocks)}</div>`
    case 'details':
      return `<details><summary>${lineOf(block.summary)}</summary>${blocksOf(block.blocks)}</details>`
  }
}

const blocksOf = (blocks: Block[]) => blocks.map(blockOf).join('\n')

/** A popover needs no script. */
function noteOf({ mark, blocks }: Document['notes'][number]): string {
  const close = `<button class="close" popovertarget="quote-${mark}" popovertargetaction="hide" aria-label="Close">×</button>`
  return `<div popover id="quote-${mark}">${close}${blocksOf(blocks)}</div>`
}

/** It adds no word of its own, so that an audit can hold a stored page to its stored blocks. */
export function renderHtml({ title, language, blocks, notes }: Document): string {
  const heading = escaped(tamed(title).trim())
  const lines = [
    '<!doctype html>',
    `<html lang="${escaped(language)}">`,
    ...pageSettings,
    `<title>${heading}</title>`,
    `<style>${style}</style>`,
    '<main>',
    `<h1 dir="auto">${heading}</h1>`,
    blocksOf(blocks),
    ...notes.map(noteOf),
    '</main>',
    '</html>',
  ]
  return `${lines.join('\n')}\n`
}
