import { cleanLine, endsSentence, gapBetween } from '../clean.ts'
import type { Block } from '../content.ts'
import { type Grid, gridBlock } from '../grid.ts'
import { lowered, raised } from '../office/shown/runs.ts'
import { parsePlainText } from '../text/plainText.ts'
import { type Dom, textLength, textNode } from './dom.ts'
import { itemMarks } from './lists.ts'

const blockTags = new Set(
  `address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer header hr legend li
  main nav ol p section summary table td th tr ul`.split(/\s+/),
)
const maxSpan = 100

function inlineText(element: Dom, blocks = blocksOf(element)): string {
  return blocks
    .map(({ text, grid }) => grid?.rows.map(({ cells }) => cells.join(' ')).join(', ') ?? text)
    .join(element.querySelector('li') ? ', ' : ' ')
}

function rowsOf(table: Dom): Dom[] {
  const isFoot = (part: Dom) => Number(part.localName === 'tfoot')
  return table.children
    .toSorted((a, b) => isFoot(a) - isFoot(b))
    .flatMap((child) => (child.localName === 'tr' ? [child] : child.children.filter((row) => row.localName === 'tr')))
}

/** Older pages use tables to lay out their prose. */
export function isDataTable(table: Dom): boolean {
  const rows = rowsOf(table)
  if (table.getAttribute('role') === 'presentation' || rows.filter((row) => row.children.length > 1).length < 2)
    return false
  if (rows.some((row) => row.children.some((cell) => cell.localName === 'th'))) return true
  return (
    !table.querySelector('table, h1, h2, h3') &&
    rows.every((row) => row.children.every((cell) => textLength(cell) < 400))
  )
}

/** A table from inside a cell, with a first column that says which row of the outer table it stood in. */
function labelled({ rows, headerRows = 0 }: Grid, name: string, label: string): Block {
  const withLabel = rows.map(({ cells }, at) => ({ cells: [at < headerRows ? name : label, ...cells] }))
  return gridBlock({ rows: withLabel, headerRows })
}

function dataTableBlocks(table: Dom): Block[] {
  const rows = rowsOf(table).filter((row) => textLength(row) > 0 || row.children.length > 1)
  const grid: string[][] = rows.map(() => [])
  const nested: { top: number; inner: Grid }[] = []
  for (const [top, row] of rows.entries()) {
    let left = 0
    for (const cell of row.children) {
      while (grid[top]?.[left] !== undefined) left++
      const span = (name: string) =>
        Math.min(Math.max(Number.parseInt(cell.getAttribute(name) ?? '', 10) || 1, 1), maxSpan)
      const blocks = blocksOf(cell)
      const isApart = (block: Block) => left > 0 && Boolean(block.grid?.headerRows)
      for (const block of blocks) if (block.grid && isApart(block)) nested.push({ top, inner: block.grid })
      const text = inlineText(
        cell,
        blocks.filter((block) => !isApart(block)),
      )
      for (const covered of grid.slice(top, top + span('rowspan'))) {
        for (let column = left; column < left + span('colspan'); column++) covered[column] = text
      }
    }
  }
  const isHeader = (row: Dom) =>
    row.parentElement?.localName === 'thead' ||
    row.children.every((cell) => cell.localName === 'th' || !textLength(cell))
  const firstFull = rows.findIndex((row) => row.children.length > 1)
  const firstData = rows.findIndex((row, index) => index >= firstFull && (!isHeader(row) || row.children.length < 2))
  const hasRowLabels = rows[firstFull]?.children[0]?.localName === 'th'
  const stated = grid.slice(0, firstData).filter((row) => row.some(Boolean)).length
  const caption = table.children.find((child) => child.localName === 'caption')
  return [
    ...(caption ? [{ text: inlineText(caption) }] : []),
    gridBlock({
      rows: grid.map((row) => ({ cells: Array.from(row, (cell) => cell ?? '') })),
      headerRows: firstData > firstFull ? stated || undefined : hasRowLabels ? 0 : undefined,
    }),
    ...nested.map(({ top, inner }) =>
      labelled(inner, (firstData > firstFull && grid[firstFull]?.[0]) || '', grid[top]?.[0] ?? ''),
    ),
  ]
}

/** A short term with one definition after it. */
function isTerm(term: Dom): boolean {
  const next = term.nextElementSibling
  return next?.localName === 'dd' && textLength(next) > 0 && textLength(term) > 0 && textLength(term) < 80
}

/** The paragraphs, headings and tables under an element, in order. */
export function blocksOf(root: Dom): Block[] {
  const blocks: Block[] = []
  let line = ''
  let isBroken = false
  /** A list item's number or box, or the term that a definition belongs to, waits for its text. */
  let lead = ''
  const marks = new Map<Dom, string>()
  function flush(): void {
    const text = cleanLine(line)
    if (/^[☐☑]$/.test(text) && !root.matches('td, th')) lead = `${lead.replace(/[☐☑] /, '')}${text} `
    else if (text) {
      blocks.push({ text: lead + text })
      lead = ''
    }
    line = ''
    isBroken = false
  }
  function append(text: string): void {
    if (isBroken && text.trim()) {
      // A <br> in the middle of a sentence only wraps it.
      if (!endsSentence(line.trimEnd()) && /^\s*\p{Ll}/u.test(text)) line += ' '
      else flush()
      isBroken = false
    }
    line += text.replace(/(?<=(\S))\n(?=(\S))/g, (_, before, after) => gapBetween(before, after))
  }
  function visit(node: Dom): void {
    const tag = node.localName
    if (node.nodeType === textNode) append(node.textContent)
    else if (tag === 'br') isBroken = true
    else if (tag === 'sup' || node.getAttribute('data-rise') === 'sup') append(raised(node.textContent, line.slice(-8)))
    else if (tag === 'sub' || node.hasAttribute('data-rise')) append(lowered(node.textContent, line.slice(-8)))
    else if (tag === 'dt' && isTerm(node)) {
      flush()
      lead = `${inlineText(node).replace(/ ?:$/, '')}: `
    } else if (tag === 'script' || tag === 'title' || tag === 'rt' || tag === 'rp') return
    else if (/^h[1-6]$/.test(tag)) {
      flush()
      blocks.push({ text: lead + inlineText(node), level: Number(tag[1]) })
      lead = ''
    } else if (tag === 'pre') {
      flush()
      for (const br of node.querySelectorAll('br')) br.replaceWith('\n')
      for (const block of parsePlainText(node.textContent).blocks) blocks.push({ text: block.text })
    } else if (tag === 'table' && isDataTable(node)) {
      flush()
      blocks.push(...dataTableBlocks(node))
    } else {
      const isBlock = blockTags.has(tag) || node.hasAttribute('data-line')
      if (isBlock) flush()
      // Boxes that stand side by side are apart to the eye, with no space between them.
      else if (node.hasAttribute('data-box') && line.length > 1 && textLength(node) > 1) append(' ')
      if (tag === 'ol') for (const [item, mark] of itemMarks(node)) marks.set(item, mark)
      if (marks.has(node)) lead += marks.get(node)
      for (const child of node.childNodes) visit(child)
      if (isBlock) flush()
      else if (node.hasAttribute('data-box') && textLength(node) > 1) append(' ')
      if (tag === 'li' || tag === 'dd' || tag === 'label') lead = ''
    }
  }
  for (const child of root.childNodes) visit(child)
  flush()
  return blocks
}
