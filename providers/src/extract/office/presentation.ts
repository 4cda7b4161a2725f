import { superscript } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'
import { gridBlock } from '../grid.ts'
import { find, findAll, textOf, type Xml } from '../xml.ts'
import { type Archive, relationId } from './archive.ts'

const furniture = new Set(['sldNum', 'ftr', 'hdr', 'dt', 'sldImg'])

const wordsOf = (part: Xml) => textOf(find(part, 't') ?? part)
const isRaised = (run: Xml) => Number(find(run, 'rPr')?.attributes.baseline) > 0

function paragraphs(shape: Xml | undefined): string[] {
  return findAll(shape, 'p').map((paragraph) =>
    findAll(paragraph, 'r', 't', 'br')
      .map((part) => (part.name === 'br' ? ' ' : isRaised(part) ? superscript(wordsOf(part)) : wordsOf(part)))
      .join(''),
  )
}

function placeholder(shape: Xml): string {
  return find(shape, 'ph')?.attributes.type ?? ''
}

function tableOf(table: Xml): Block[] {
  const grid: string[][] = []
  for (const row of findAll(table, 'tr')) {
    const cells: string[] = []
    for (const cell of findAll(row, 'tc')) {
      const { hMerge, vMerge } = cell.attributes
      const merged = hMerge ? cells.at(-1) : vMerge && grid.at(-1)?.[cells.length]
      cells.push(merged || paragraphs(cell).join(' '))
    }
    grid.push(cells)
  }
  return [gridBlock({ rows: grid.map((cells) => ({ cells })) })]
}

/** A chart carries a copy of its figures, which read as a table of categories by series. */
function chartOf(chart: Xml): Block[] {
  const points = (values: Xml | undefined) =>
    new Map(
      findAll(find(values, 'lvl') ?? values, 'pt').map((point) => [point.attributes.idx, textOf(find(point, 'v'))]),
    )
  const series = findAll(chart, 'ser').map((each) => {
    const values = find(each, 'val')
    const isPercent = /(?<!["\\])%/.test(textOf(find(values, 'formatCode')))
    const show = (value = '') =>
      value && `${Number((Number(value) * (isPercent ? 100 : 1)).toPrecision(12))}${isPercent ? '%' : ''}`
    return {
      name: textOf(find(find(each, 'tx'), 'v')),
      categories: points(find(each, 'cat')),
      values: points(values),
      show,
    }
  })
  const rows = [...(series[0]?.categories ?? [])].map(([index, label]) => [
    label,
    ...series.map(({ values, show }) => show(values.get(index))),
  ])
  if (rows.length === 0) return []
  const caption = findAll(chart, 'title').flatMap(paragraphs).filter(Boolean).join(', ')
  const header = ['', ...series.map(({ name }) => name)]
  return [{ text: caption }, gridBlock({ rows: [header, ...rows].map((cells) => ({ cells })), headerRows: 1 })]
}

async function slideBlocks(archive: Archive, name: string): Promise<{ title: string; body: Block[] }> {
  const related = await archive.related(name)
  const notes = related.find(({ type }) => type === 'notesSlide')
  // A fallback repeats a shape for older programs.
  const slide = await archive.xml(name, (element) => element.name === 'Fallback')
  const shapes = [...findAll(slide, 'sp', 'tbl', 'chart'), ...findAll(notes && (await archive.xml(notes.name)), 'sp')]
  const titleShape = shapes.find((shape) => /title$/i.test(placeholder(shape)) && placeholder(shape) !== 'subTitle')
  const body: Block[] = []
  for (const shape of shapes) {
    if (shape.name === 'tbl') body.push(...tableOf(shape))
    else if (shape.name === 'chart')
      body.push(...chartOf(await archive.xml(related.find(({ id }) => id === relationId(shape))?.name ?? '')))
    else if (shape !== titleShape && !furniture.has(placeholder(shape)))
      body.push(...paragraphs(shape).map((text) => ({ text })))
  }
  return { title: paragraphs(titleShape).join(' ').trim(), body }
}

export async function parsePresentation(archive: Archive, main: string): Promise<Parsed> {
  const related = await archive.related(main)
  const blocks: Block[] = []
  let firstTitle: string | undefined
  for (const [index, slide] of findAll(find(await archive.xml(main), 'sldIdLst'), 'sldId').entries()) {
    const { title, body } = await slideBlocks(archive, related.find(({ id }) => id === relationId(slide))?.name ?? '')
    const page = index + 1
    firstTitle ??= title
    // A slide's title is often its finding, so it is text that can be quoted as well as a heading.
    const isFinding = title.split(' ').length > 4 || !body.some(({ text }) => text.trim())
    blocks.push({ text: title || `Slide ${page}`, level: 1, page }, { text: isFinding ? title : '', page })
    blocks.push(...body.map((block) => ({ ...block, page })))
  }
  return { title: firstTitle || undefined, blocks }
}
