import { cleanLine, endsSentence, gapBetween, superscript } from '../clean.ts'
import type { Block } from '../content.ts'
import { gridBlock } from '../grid.ts'
import { parsePlainText } from '../text/plainText.ts'
import { type Dom, textLength, textNode } from './dom.ts'

const blockTags = new Set(
  `address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer header hr li
  main nav ol p section summary table td th tr ul`.split(/\s+/),
)
const maxSpan = 100

function inlineText(element: Dom): string {
  return blocksOf(element)
    .map(({ text, grid }) => grid?.rows.map(({ cells }) => cells.join(' ')).join(', ') ?? text)
    .join(element.querySelector('li') ? ', ' : ' ')
}

function rowsOf(table: Dom): Dom[] {
  return table.children.flatMap((child) =>
    child.localName === 'tr' ? [child] : child.children.filter((row) => row.localName === 'tr'),
  )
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

function dataTableBlocks(table: Dom): Block[] {
  const rows = rowsOf(table).filter((row) => textLength(row) > 0 || row.children.length > 1)
  const grid: string[][] = rows.map(() => [])
  for (const [top, row] of rows.entries()) {
    let left = 0
    for (const cell of row.children) {
      while (grid[top]?.[left] !== undefined) left++
      const span = (name: string) =>
        Math.min(Math.max(Number.parseInt(cell.getAttribute(name) ?? '', 10) || 1, 1), maxSpan)
      const text = inlineText(cell)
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
  ]
}

/** The paragraphs, headings and tables under an element, in order. */
export function blocksOf(root: Dom): Block[] {
  const blocks: Block[] = []
  let line = ''
  let isBroken = false
  function flush(): void {
    const text = cleanLine(line)
    if (text) blocks.push({ text })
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
    else if (tag === 'sup') append(superscript(node.textContent))
    else if (tag === 'script' || tag === 'title' || tag === 'rt' || tag === 'rp') return
    else if (/^h[1-6]$/.test(tag)) {
      flush()
      blocks.push({ text: inlineText(node), level: Number(tag[1]) })
    } else if (tag === 'pre') {
      flush()
      for (const br of node.querySelectorAll('br')) br.replaceWith('\n')
      for (const block of parsePlainText(node.textContent).blocks) blocks.push({ text: block.text })
    } else if (tag === 'table' && isDataTable(node)) {
      flush()
      blocks.push(...dataTableBlocks(node))
    } else {
      if (blockTags.has(tag)) flush()
      for (const child of node.childNodes) visit(child)
      if (blockTags.has(tag)) flush()
    }
  }
  for (const child of root.childNodes) visit(child)
  flush()
  return blocks
}
