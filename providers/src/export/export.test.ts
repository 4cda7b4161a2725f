import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { extractText } from 'unpdf'
import { afterAll, expect, test } from 'vitest'
import { renderPdf } from './pdf.ts'
import { renderWord } from './word.ts'

const cacheFolder = mkdtempSync(join(tmpdir(), 'fonts-'))
afterAll(() => rmSync(cacheFolder, { recursive: true }))
const offline = { cacheFolder, env: { HF_HUB_OFFLINE: '1' } }

const paragraph = (...text) => ({ type: 'paragraph', text })
const cite = (...marks) => ({ type: 'cite', marks })
const documentOf = (title, ...blocks) => ({
  title,
  language: 'en',
  blocks,
  notes: [1, 2].map((mark) => ({ mark, blocks: [paragraph(`Source ${mark}`)] })),
})
const chartOf = (label) => ({
  type: 'chart',
  title: 'Sales',
  unit: '$',
  over: 'periods',
  points: [{ label, value: '-1200' }],
})
const markup = '#panic("x") \\ ] $a$ <w:b/> &amp;'
const report = documentOf(
  'Выручка και sales',
  paragraph(markup, cite(2, 1), '\u0000\uffff Again.', cite(2)),
  { type: 'heading', level: 2, text: ['Regions'] },
  {
    type: 'table',
    columns: [['Region'], ['Turnover']],
    rows: Array.from({ length: 60 }, () => [['North'], ['$1,200']]),
  },
  chartOf('2019'),
)

async function partsOf(document) {
  const files = unzipSync(await renderWord(document, offline))
  return { body: strFromU8(files['word/document.xml']), footnotes: strFromU8(files['word/footnotes.xml']) }
}

test('a PDF needs no network for Latin, Greek and Cyrillic, keeps text as text, and repeats a table’s head', async () => {
  const { text: pages } = await extractText(await renderPdf(report, offline))
  expect(pages[0]).toContain('Выручка και sales')
  expect(pages[0]).toContain(markup)
  expect(pages[0].match(/Source \d/g)).toEqual(['Source 2', 'Source 1'])
  expect(pages[1]).toContain('Region Turnover')
  expect(pages.at(-1)).toContain('−1,200')
})

test('a PDF is refused rather than printed with letters missing', async () => {
  await expect(renderPdf(documentOf('שלום'), offline)).rejects.toThrow(/noto-sans-hebrew.* could not be fetched/)
  await expect(renderPdf(documentOf('ᏣᎳᎩ'), offline)).rejects.toThrow('no font for some of its letters, such as Ꮳ')
})

test('Word has styles, a header row, figures to the right, footnotes, and a chart with its text', async () => {
  const { body, footnotes } = await partsOf(report)
  expect(body).toMatch(/"Title".*"Heading1".*<w:tblHeader\/>/)
  expect(body.match(/<w:jc w:val="right"\/>/g)).toHaveLength(61)
  expect(body.match(/footnoteReference w:id="\d"|NOTEREF \w+/g)).toEqual([
    'footnoteReference w:id="1"',
    'footnoteReference w:id="2"',
    'NOTEREF _Ref2',
  ])
  expect(footnotes.match(/Source \d/g)).toEqual(['Source 2', 'Source 1'])
  expect(body).toContain('&lt;w:b/&gt; &amp;amp;')
  expect(body).not.toMatch(/\p{Cc}|\uffff/u)
  expect(body).toContain('descr="Sales ($). 2019: −1,200"')
})

test('Word is told which runs go from right to left, and gives a chart in words where it has no font', async () => {
  const { body } = await partsOf(documentOf('הכנסות של Alder Ltd עלו', chartOf('שנה')))
  const runs = [...body.matchAll(/(<w:rtl\/><\/w:rPr>)?<w:t [^>]*>([^<]*)/g)].map(([, rtl, text]) => [
    text,
    Boolean(rtl),
  ])
  expect(runs.slice(0, 3)).toEqual([
    ['הכנסות של ', true],
    ['Alder Ltd', false],
    [' עלו', true],
  ])
  expect(body).toContain('<w:bidi/>')
  expect(runs.map(([text]) => text).join('')).toContain('Sales ($). שנה: −1,200')
})
