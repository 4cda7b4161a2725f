import { type Block, type Document, type Item, type Line, type Span, tamed } from './blocks.ts'

/** Makes text stay text. It escapes only what Markdown would read, so that the report is legible in a terminal too. */
function escaped(raw: string): string {
  return tamed(raw).replace(/[\\`*[\]<]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
}

function markupOf(span: Exclude<Span, string | { type: 'fact' }>): string {
  switch (span.type) {
    case 'cite':
      return ` [${span.marks.join(', ')}]`
    case 'label':
      return `**${escaped(span.text)}:** `
    case 'link':
      return `[${spansOf(span.text)}](${span.href})`
    default: {
      const stars = span.type === 'aside' ? '*' : '**'
      return `${stars}${spansOf(span.text).trim()}${stars}`
    }
  }
}

/** Neighbouring words are escaped together, since two harmless halves can make markup. */
function spansOf(spans: Line): string {
  let [done, words] = ['', '']
  for (const span of spans) {
    if (typeof span === 'string') words += span
    else if (span.type === 'fact') words += span.text
    else {
      const before = span.type === 'link' ? escaped(words).replace(/!$/, '\\!') : escaped(words)
      done += before + markupOf(span)
      words = ''
    }
  }
  return done + escaped(words)
}

function lineOf(spans: Line): string {
  const text = spansOf(spans).replace(/ {2,}/g, ' ').trim()
  const lastTilde = text.lastIndexOf('~')
  return text
    .replace(/~/g, (tilde, at) => (at < lastTilde ? '\\~' : tilde))
    .replace(/^(?:[#>|]|[-+=](?=[\s=-]|$))/, '\\$&')
    .replace(/^(\d+)([.)]\s)/, '$1\\$2')
}

function itemsOf(items: Item[], indent: string): string[] {
  return items.flatMap(({ text, items: inner = [] }) => [
    `${indent}- ${lineOf(text)}`,
    ...itemsOf(inner, `${indent}  `),
  ])
}

/** Its columns line up in a terminal. */
function tableOf(columns: Line[], rows: Line[][]): string {
  const cells = [columns, ...rows].map((row) => row.map((cell) => spansOf(cell).trim().replaceAll('|', '\\|')))
  const widths = columns.map((_, at) => Math.max(3, ...cells.map((row) => row[at]?.length ?? 0)))
  const rule = widths.map((width) => '-'.repeat(width))
  return cells
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`)
    .join('\n')
}

function quoteOf(spans: Line): string {
  const lines: Line[] = [[]]
  for (const span of spans) {
    const words = typeof span === 'string' ? span : span.type === 'fact' ? span.text : undefined
    const [first = span, ...rest] = words?.split('\n') ?? []
    lines.at(-1)?.push(first)
    lines.push(...rest.map((each) => [each]))
  }
  return lines
    .map(lineOf)
    .filter(Boolean)
    .map((each) => `> ${each}`)
    .join('\n>\n')
}

function partsOf(block: Block): string[] {
  switch (block.type) {
    case 'heading':
      return [`${'#'.repeat(block.level)} ${lineOf(block.text)}`]
    case 'paragraph':
      if (block.look === 'headline') return [lineOf([{ type: 'strong', text: block.text }])]
      return [`${block.look === 'caveat' ? '> ' : ''}${lineOf(block.text)}`]
    case 'list':
      return [itemsOf(block.items, '').join('\n')]
    case 'table':
      return [tableOf(block.columns, block.rows)]
    case 'quote':
      return [quoteOf(block.text)]
    case 'group':
      return [block.look === 'footer' ? '---' : '', ...block.blocks.flatMap(partsOf)]
    case 'chart':
    case 'details':
      return []
  }
}

export function renderMarkdown({ title, blocks }: Document): string {
  return `${[`# ${lineOf([title])}`, ...blocks.flatMap(partsOf)].filter(Boolean).join('\n\n')}\n`
}
