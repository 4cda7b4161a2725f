// A report in Typst's language. Every text of the report is a string literal there, so none is read as markup or code.
import {
  alternativeOf,
  type Block,
  type Chart,
  captionOf,
  chartColours,
  chartFontSize,
  type Document,
  drawingOf,
  figureColumns,
  type Item,
  type Line,
  type Shape,
  type Table,
  tamed,
} from '@scholar-swarm/sdk/report'
import {
  chartScale,
  colours,
  columnWidths,
  directionIn,
  linesOf,
  maxUnbrokenRows,
  type Piece,
  page,
  piecesOf,
} from './layout.ts'

const literal = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`
const tuple = (members: string[]) => `(${members.map((member) => `${member},`).join('')})`
const colour = (name: keyof typeof colours) => `rgb("#${colours[name]}")`

/** Their letters stack above and below the line. */
const tallScripts = /[\p{sc=Arabic}\p{sc=Devanagari}\p{sc=Thai}\p{sc=Khmer}\p{sc=Lao}\p{sc=Han}\p{sc=Hangul}]/u

/** A ligature would be copied out of Arabic text with its letters in the wrong order. */
function settingsOf({ title, language }: Document, families: string[], turnedNotes: string[]): string {
  return `
#set document(title: ${literal(tamed(title))}, date: none)
#set page(width: ${page.width}pt, height: ${page.height}pt, margin: ${page.margin}pt, numbering: "1")
#set text(font: ${tuple(families.map(literal))}, size: 10.5pt, fill: ${colour('ink')}, top-edge: 0.75em, bottom-edge: -0.2em)
#set text(lang: ${literal(/^[a-z]{2,3}\b/i.exec(language)?.[0] ?? 'en')}, dir: ltr, hyphenate: false, ligatures: false)
#set par(leading: ${tallScripts.test(title) ? 0.7 : 0.5}em, spacing: 1.1em)
#set list(marker: ([•], [–]), indent: 0.4em, spacing: 0.8em)
#set super(typographic: false, size: 0.68em)
#set footnote.entry(indent: 0pt, gap: 0.6em, separator: line(length: 100%, stroke: 0.4pt + ${colour('rule')}))
#set table(inset: (x: 6pt, y: 5pt), stroke: (_, y) => (bottom: 0.5pt + ${colour('rule')}), fill: (_, y) => if y == 0 { ${colour('card')} })
#show table: set text(size: 9.5pt)
#show title: set text(size: 18pt)
#show title: set block(below: 16pt)
#show heading: set text(size: 11pt, fill: ${colour('accent')})
#show heading.where(level: 1): set text(size: 13pt)
#show heading: set block(above: 18pt, below: 9pt)
#show link: set text(fill: ${colour('accent')})
#show footnote.entry: it => block(width: 100%, text(size: 8pt, dir: if it.note.label in ${tuple(turnedNotes)} { rtl } else { ltr }, it))
#show regex("[!-~]{48,}"): it => it.text.clusters().chunks(8).map(part => part.join()).join(box())
`
}

function shapeOf(shape: Shape, chartWidth: number): string {
  const points = (length: number) => `${(length * chartScale).toFixed(2)}pt`
  const placed = (x: number, body: string) => `place(top + left, dx: ${points(x)}, dy: ${points(shape.y)}, ${body})`
  if (shape.type === 'text') {
    const [before, side] = ({ start: [0, 'left'], middle: [0.5, 'center'] } as const)[shape.anchor]
    const words = `text(size: ${points(chartFontSize)}, top-edge: "baseline", ${literal(shape.text)})`
    return placed(shape.x - before * chartWidth, `box(width: ${points(chartWidth)}, align(${side}, ${words}))`)
  }
  const fill = chartColours[shape.type === 'axis' ? 'ink' : shape.isNegative ? 'negative' : 'bar']
  return placed(shape.x, `rect(width: ${points(shape.width)}, height: ${points(shape.height)}, fill: rgb("${fill}"))`)
}

export function pdfSourceOf(document: Document, families: string[]): string {
  const isTurned = directionIn(document.title)
  const notes = new Map(
    document.notes.map(({ mark, blocks }) => [mark, blocks.flatMap((block) => ('text' in block ? block.text : []))]),
  )
  const noted = new Set<number>()

  function footnoteOf(mark: number): string {
    if (noted.has(mark)) return `footnote(<n${mark}>)`
    noted.add(mark)
    return `[#footnote(h(0.3em) + ${lineOf(notes.get(mark) ?? [])})<n${mark}>]`
  }

  function pieceOf(
    { text, mark, isStrong, isAside, href }: Piece,
    before: Piece | undefined,
    beforeMarks: string,
  ): string {
    if (mark) return `${before?.mark ? 'super(",")' : literal(beforeMarks)} + ${footnoteOf(mark)}`
    const words = isStrong ? `strong(${literal(text)})` : literal(text)
    if (href) return `link(${literal(href)}, ${words})`
    return isAside ? `text(fill: ${colour('soft')}, ${words})` : words
  }

  function lineOf(spans: Line): string {
    // Without a right-to-left mark, a footnote's number would join a number that ends the sentence.
    const beforeMarks = isTurned(spans) ? '\u200f' : ''
    return `${tuple(['[]', ...piecesOf(spans).map((piece, at, all) => pieceOf(piece, all[at - 1], beforeMarks))])}.join()`
  }

  const directed = (lines: Line[], body: string) => `text(dir: ${isTurned(...lines) ? 'rtl' : 'ltr'}, ${body})`
  const paragraphOf = (spans: Line) => directed([spans], `par(${lineOf(spans)})`)
  const wide = (body: string, settings = '') => `block(width: 100%, ${settings}${body})`

  function listOf(items: Item[]): string {
    const itemOf = ({ text, items: inner }: Item) => `${lineOf(text)}${inner?.length ? ` + ${listOf(inner)}` : ''}`
    return `list${tuple(['tight: false', ...items.map(itemOf)])}`
  }

  function tableOf(table: Table): string {
    const { columns, rows } = table
    const isTableTurned = isTurned(...columns, ...rows.flat())
    const sides = figureColumns(table).map((isFigure) => (isFigure || isTableTurned ? 'right' : 'left'))
    const cellOf = (cell: Line = []) => directed([cell], lineOf(cell))
    const parts = [
      `columns: ${tuple(columnWidths(table).map((width) => `${width}pt`))}`,
      `align: ${tuple(sides)}`,
      `table.header${tuple(columns.map((name) => `strong(${cellOf(name)})`))}`,
      ...rows.flatMap((cells) => columns.map((_, at) => cellOf(cells[at]))),
    ]
    const body = wide(`table${tuple(parts)}`, `spacing: 14pt, breakable: ${rows.length > maxUnbrokenRows}, `)
    return `text(dir: ${isTableTurned ? 'rtl' : 'ltr'}, ${body})`
  }

  function chartOf(chart: Chart): string {
    const { width, height, shapes } = drawingOf(chart)
    const size = `width: ${width * chartScale}pt, height: ${height * chartScale}pt`
    const drawn = `box(${size}, text(dir: ltr, ${shapes.map((shape) => shapeOf(shape, width)).join(' + ')}))`
    const caption = [captionOf(chart)]
    const figure = `figure(alt: ${literal(alternativeOf(chart))}, ${wide(`align(start, ${drawn})`)})`
    return directed([caption], wide(`par(strong(${lineOf(caption)})) + ${figure}`, 'spacing: 16pt, breakable: false, '))
  }

  function blockOf(block: Block): string {
    switch (block.type) {
      case 'heading':
        return directed([block.text], `heading(level: ${block.level - 1}, ${lineOf(block.text)})`)
      case 'paragraph':
        if (block.look === 'caveat') return wide(paragraphOf(block.text), `fill: ${colour('card')}, inset: 8pt, `)
        if (!block.look) return paragraphOf(block.text)
        return `text(size: 15pt, weight: "bold", fill: ${colour('accent')}, ${paragraphOf(block.text)})`
      case 'list':
        return directed(
          block.items.map(({ text }) => text),
          wide(listOf(block.items)),
        )
      case 'table':
        return tableOf(block)
      case 'chart':
        return chartOf(block)
      case 'quote':
        return `pad(x: 1.5em, ${wide(['[]', ...linesOf(block.text).map(paragraphOf)].join(' + '))})`
      case 'group':
        if (block.look !== 'footer') return blocksOf(block.blocks)
        return wide(`text(size: 8.5pt, fill: ${colour('soft')}, ${blocksOf(block.blocks)})`, 'above: 22pt, ')
      case 'details':
        return '[]'
    }
  }

  const blocksOf = (blocks: Block[]): string => `${tuple(['[]', ...blocks.map(blockOf)])}.join()`

  const turnedNotes = [...notes].flatMap(([mark, text]) => (isTurned(text) ? `<n${mark}>` : []))
  const title = directed([[document.title]], `title(${lineOf([tamed(document.title)])})`)
  return `${settingsOf(document, families, turnedNotes)}\n#${title}\n#${blocksOf(document.blocks)}\n`
}
