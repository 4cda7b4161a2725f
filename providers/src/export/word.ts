import { SwarmError } from '@scholar-swarm/sdk'
import {
  alternativeOf,
  type Block,
  type Chart,
  captionOf,
  type Document,
  drawingOf,
  figureColumns,
  type Item,
  type Line,
  type Table,
  tamed,
} from '@scholar-swarm/sdk/report'
import * as word from 'docx'
import type { Installation } from '../downloads/packages.ts'
import { pictureOf } from './chartPicture.ts'
import { chartScale, colours, columnWidths, directionIn, linesOf, maxUnbrokenRows, page } from './layout.ts'
import { runsOf } from './wordRuns.ts'
import { stylesOf } from './wordStyles.ts'

type Part = word.Paragraph | word.Table

const twips = (points: number) => Math.round(points * 20)
const pixels = (units: number) => Math.round((units * chartScale * 96) / 72)

const looks = { headline: 'Answer', caveat: 'Caveat' }
const rule = { style: 'single', size: 4, color: colours.rule } as const
const bullets = ['•', '–', '•'].map((text, level) => ({
  level,
  text,
  format: 'bullet' as const,
  style: { paragraph: { indent: { left: 360 * (level + 1), hanging: 260 } } },
}))

export async function renderWord(document: Document, installation: Installation): Promise<Uint8Array> {
  const { language, notes } = document
  const title = tamed(document.title)
  const isTurned = directionIn(title)
  const cited: number[] = []

  function paragraphOf(spans: Line, options: word.IParagraphOptions = {}): word.Paragraph {
    const { bidirectional = isTurned(spans) } = options
    return new word.Paragraph({
      ...options,
      ...(bidirectional && { bidirectional }),
      children: runsOf(spans, bidirectional, cited),
    })
  }

  const listOf = (items: Item[], level: number): Part[] =>
    items.flatMap(({ text, items: inner = [] }) => [
      paragraphOf(text, { numbering: { reference: 'bullets', level: Math.min(level, bullets.length - 1) } }),
      ...listOf(inner, level + 1),
    ])

  function tableOf(table: Table): word.Table {
    const { columns, rows } = table
    const [widths, isFigure] = [columnWidths(table).map(twips), figureColumns(table)]
    const isTableTurned = isTurned(...columns, ...rows.flat())
    function cellOf(spans: Line, at: number, row: number): word.TableCell {
      // In a paragraph that runs from right to left, Word's "right" is the left.
      const alignment = (isFigure[at] || isTableTurned) !== isTurned(spans) ? 'right' : undefined
      const keepNext = rows.length <= maxUnbrokenRows && row < rows.length ? true : undefined
      return new word.TableCell({
        width: { size: widths[at] ?? 0, type: 'dxa' },
        shading: row === 0 ? { type: 'clear', fill: colours.card } : undefined,
        children: [paragraphOf(spans, { style: row === 0 ? 'TableHeading' : 'TableText', alignment, keepNext })],
      })
    }
    const rowOf = (cells: Line[], row: number) =>
      new word.TableRow({
        ...(row === 0 && { tableHeader: true }),
        cantSplit: true,
        children: columns.map((_, at) => cellOf(cells[at] ?? [], at, row)),
      })
    return new word.Table({
      width: { size: widths.reduce((sum, width) => sum + width, 0), type: 'dxa' },
      columnWidths: widths,
      layout: 'fixed',
      ...(isTableTurned && { visuallyRightToLeft: true }),
      margins: { left: 120, right: 120 },
      borders: { ...word.TableBorders.NONE, bottom: rule, insideHorizontal: rule },
      rows: [columns, ...rows].map(rowOf),
    })
  }

  async function chartOf(chart: Chart): Promise<Part[]> {
    const [drawing, caption, description] = [drawingOf(chart), tamed(captionOf(chart)), alternativeOf(chart)]
    const data = await pictureOf(drawing, language, installation).catch((error) => {
      if (!(error instanceof SwarmError)) throw error
      installation.onProgress?.(`A chart is given in words. ${error.message}`)
    })
    if (!data) return [paragraphOf([description], { style: 'Caption', keepNext: false })]
    const transformation = { width: pixels(drawing.width), height: pixels(drawing.height) }
    const picture = new word.ImageRun({ type: 'png', data, transformation, altText: { name: caption, description } })
    return [
      paragraphOf([caption], { style: 'Caption' }),
      new word.Paragraph({ bidirectional: isTurned([caption]) || undefined, children: [picture] }),
    ]
  }

  /** In order, since footnotes are numbered as they are met. */
  async function partsOf(blocks: Block[], style?: string): Promise<Part[]> {
    const parts: Part[] = []
    for (const block of blocks) {
      const followsTable = parts.at(-1) instanceof word.Table
      const spacing = followsTable ? { before: 240 } : undefined
      if (block.type === 'heading')
        parts.push(paragraphOf(block.text, { heading: block.level === 2 ? 'Heading1' : 'Heading2' }))
      if (block.type === 'paragraph')
        parts.push(paragraphOf(block.text, { style: block.look ? looks[block.look] : style, spacing }))
      if (block.type === 'quote')
        parts.push(...linesOf(block.text).map((each) => paragraphOf(each, { style: 'Quote' })))
      if (block.type === 'list') parts.push(...listOf(block.items, 0))
      // Word joins two tables that have nothing between them.
      if (block.type === 'table') parts.push(...(followsTable ? [new word.Paragraph({})] : []), tableOf(block))
      if (block.type === 'chart') parts.push(...(await chartOf(block)))
      if (block.type === 'group')
        parts.push(...(await partsOf(block.blocks, block.look === 'footer' ? 'Method' : style)))
    }
    return parts
  }

  const children = [paragraphOf([title], { heading: 'Title' }), ...(await partsOf(document.blocks))]
  const footnotes = cited.map((mark, at) => {
    const text = notes
      .find((note) => note.mark === mark)
      ?.blocks.flatMap((block) => ('text' in block ? block.text : []))
    return [at + 1, { children: [paragraphOf([' ', ...(text ?? [])], { style: 'FootnoteText' })] }]
  })
  const pageNumber = new word.TextRun({ children: [word.PageNumber.CURRENT], size: 17 })
  const margin = twips(page.margin)
  const file = new word.Document({
    title,
    creator: 'Scholar Swarm',
    lastModifiedBy: 'Scholar Swarm',
    styles: stylesOf(language),
    numbering: { config: [{ reference: 'bullets', levels: bullets }] },
    footnotes: Object.fromEntries(footnotes),
    sections: [
      {
        properties: {
          page: {
            size: { width: twips(page.width), height: twips(page.height) },
            margin: { top: margin, right: margin, bottom: margin, left: margin },
          },
        },
        footers: {
          default: new word.Footer({ children: [new word.Paragraph({ alignment: 'center', children: [pageNumber] })] }),
        },
        children,
      },
    ],
  })
  return word.Packer.toBuffer(file)
}
