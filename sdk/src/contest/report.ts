// A contest's report, as Markdown and as a page. An audit renders it again, so a change here is a change of format.
import { escapeHtml } from '../report/html.ts'
import { text as escapeMarkdown } from '../report/markdown.ts'
import { plainLine } from '../report/outline.ts'
import { style } from '../report/style.ts'
import { type Label, labels } from './labels.ts'
import { type Block, type Findings, type Item, outlineOf } from './outline.ts'

function blocksOf(result: Findings): Block[] {
  const legend = Object.values(labels).map(({ name, meaning }) => ({ text: `${name}: ${meaning}.` }))
  return [...outlineOf(result), { heading: 'Labels', level: 2 }, { items: legend }]
}

function markdownOf(block: Block): string {
  const line = (text: string, label?: Label) => `${label ? `**${labels[label].name}:** ` : ''}${escapeMarkdown(text)}`
  const list = (items: Item[], indent: string): string[] =>
    items.flatMap(({ text, label, items: inner = [] }) => [
      `${indent}- ${line(text, label)}`,
      ...list(inner, `${indent}  `),
    ])
  if ('heading' in block) return `${'#'.repeat(block.level)} ${line(block.heading)}`
  if ('paragraph' in block) return line(block.paragraph, block.label)
  if ('items' in block) return list(block.items, '').join('\n')
  // The whole of each entry is in the page and in the JSON.
  if ('fullText' in block) return ''
  const cells = [block.columns, ...block.rows].map((row) => row.map((cell) => line(cell.replaceAll('|', '¦'))))
  const widths = block.columns.map((_, at) => Math.max(3, ...cells.map((row) => row[at]?.length ?? 0)))
  const rows = cells.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  )
  return rows.map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`).join('\n')
}

export function renderMarkdown(result: Findings): string {
  const blocks = [`# ${escapeMarkdown(result.conditions.title)}`, ...blocksOf(result).map(markdownOf)]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}

const ownStyle = `
table { border-collapse: collapse; width: 100%; font-size: 0.95rem; }
th, td { border-bottom: 1px solid var(--line); padding: 0.3rem 0.5rem; text-align: start; overflow-wrap: normal; }
td:nth-child(2) { overflow-wrap: anywhere; }
td:last-child { white-space: nowrap; }
ul { padding-inline-start: 1.2rem; font-size: 0.98rem; }
.label { padding: 0.1em 0.45em; border-radius: 4px; background: var(--card); color: var(--soft); font: 600 0.72rem system-ui, sans-serif; white-space: nowrap; }
.label.uncertain { background: var(--mark); color: var(--ink); }
summary { color: var(--accent); cursor: pointer; }
blockquote { white-space: pre-line; }
`

const text = (raw: string) => escapeHtml(plainLine(raw))

function htmlOf(block: Block): string {
  const line = (words: string, label?: Label) =>
    `${label ? `<span class="label ${label}">${labels[label].name}</span> ` : ''}${text(words)}`
  const list = (items: Item[] = []): string =>
    items.length > 0
      ? `<ul>${items.map((item) => `<li dir="auto">${line(item.text, item.label)}${list(item.items)}</li>`).join('\n')}</ul>`
      : ''
  const row = (tag: string, cells: string[]) =>
    `<tr>${cells.map((cell) => `<${tag}>${text(cell)}</${tag}>`).join('')}</tr>`
  if ('heading' in block) return `<h${block.level} dir="auto">${text(block.heading)}</h${block.level}>`
  if ('paragraph' in block) return `<p dir="auto">${line(block.paragraph, block.label)}</p>`
  if ('items' in block) return list(block.items)
  if ('fullText' in block)
    return `<details><summary>${line('The whole entry', 'evidence')}</summary><blockquote dir="auto">${escapeHtml(block.fullText)}</blockquote></details>`
  return `<table>\n${[row('th', block.columns), ...block.rows.map((cells) => row('td', cells))].join('\n')}\n</table>`
}

/** A page that loads nothing and runs nothing. */
export function renderHtml(result: Findings): string {
  const title = text(result.conditions.title)
  const lines = [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${title}</title>`,
    `<style>${style}${ownStyle}</style>`,
    '<main>',
    `<h1 dir="auto">${title}</h1>`,
    ...blocksOf(result).map(htmlOf),
    '</main>',
    '</html>',
  ]
  return `${lines.filter(Boolean).join('\n')}\n`
}
