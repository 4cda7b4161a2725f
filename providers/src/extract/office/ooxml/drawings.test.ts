import { expect, test } from 'vitest'
import { relations } from '../../../../test/files.ts'
import { linesOf, read, withParts } from '../../../../test/office.ts'

const r = (text, format = '') => `<a:r><a:rPr ${format}/><a:t>${text}</a:t></a:r>`
const p = (runs, format = '') => `<a:p>${format}${runs.startsWith('<') ? runs : r(runs)}</a:p>`
const shape = (paragraphs, about = '') => `<p:sp><p:nvSpPr>${about}</p:nvSpPr><p:txBody>${paragraphs}</p:txBody></p:sp>`
const placeholder = (attributes) => `<p:nvPr><p:ph ${attributes}/></p:nvPr>`

/** Each slide refers to one more part. */
function deck(slides, [type, part] = ['none', '']) {
  const list = slides.map((_, at) => `<p:sldId r:id="r${at}"/>`).join('')
  const related = slides.map((_, at) => [`ppt/_rels/${at}.xml.rels`, relations([[type, 'part.xml']])])
  const parts = slides.map((slide) => ['slide', slide.startsWith('<p:sld ') ? slide : `<p:sld>${slide}</p:sld>`])
  return withParts('ppt/presentation.xml', `<p:sldIdLst>${list}</p:sldIdLst>`, parts, {
    ...Object.fromEntries(related),
    'ppt/part.xml': part,
  })
}

/** The same chart or diagram in each of the three formats. */
function inEach(reference, type, part) {
  const text = `<w:body><w:p><w:r><w:drawing>${reference}</w:drawing></w:r></w:p></w:body>`
  const more = {
    'xl/_rels/0.xml.rels': relations([['drawing', 'd.xml']]),
    'xl/d.xml': reference,
    'xl/_rels/d.xml.rels': relations([[type, 'part.xml']]),
    'xl/part.xml': part,
  }
  const files = [
    withParts('word/document.xml', text, [[type, part]]),
    withParts('xl/workbook.xml', '<sheet name="A" r:id="r0"/>', [['worksheet', '<worksheet/>']], more),
    deck([reference], [type, part]),
  ]
  return Promise.all(files.map(linesOf))
}

const points = (...values) =>
  values.map((value, at) => (value ? `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>` : '')).join('')
const numbers = (format, ...values) =>
  `<c:f>Far!A1</c:f><c:numCache><c:formatCode>${format}</c:formatCode>${points(...values)}</c:numCache>`
const name = `<c:tx>${points('Rye')}</c:tx>`

test.each([
  [
    `<c:title><c:rich>${p('Share')}</c:rich></c:title><c:ser>${name}<c:cat><c:lvl>${points('May', 'June')}</c:lvl><c:lvl>${points('Mill')}</c:lvl></c:cat><c:val>${numbers('0%', 0.125, 0.3)}</c:val></c:ser>`,
    ['Share', 'Mill May — Rye: 12.5%.', 'Mill June — Rye: 30%.'],
  ],
  [
    `<c:ser><c:cat>${numbers('d/m/yy', 45323, 45324)}</c:cat><c:val>${numbers('General', 4, '')}</c:val></c:ser>`,
    ['2024-02-01: 4.'],
  ],
  [
    `<c:ser>${name}<c:xVal>${numbers('General', 20)}</c:xVal><c:yVal>${numbers('"€"0.0', 1.5)}</c:yVal></c:ser><c:extLst><c15:ser><c:val>${numbers('0', 9)}</c:val></c15:ser></c:extLst>`,
    ['20 — Rye: €1.5.'],
  ],
  [
    `<cx:data id="0"><cx:strDim><cx:lvl><cx:pt idx="0">May</cx:pt></cx:lvl></cx:strDim><cx:numDim><cx:f>Far!A1</cx:f><cx:lvl><cx:pt idx="0">7</cx:pt></cx:lvl></cx:numDim></cx:data><cx:series>${name}<cx:dataId val="0"/></cx:series>`,
    ['May — Rye: 7.'],
  ],
])('reads the figures of a chart (%#)', async (chart, shown) => {
  expect(await inEach('<c:chart r:id="r0"/>', 'chart', chart)).toEqual([shown, shown, shown])
})

test('reads a diagram in the order of its boxes', async () => {
  const boxes = ['Top', 'Bake', 'Mix', 'Slowly'].map(
    (text, id) => `<dgm:pt modelId="${id}"><dgm:t>${p(text)}</dgm:t></dgm:pt>`,
  )
  const links = [
    [0, 1, 1],
    [0, 2, 0],
    [2, 3, 0],
  ].map(([from, to, place]) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${place}"/>`)
  const shown = ['Top', 'Mix', 'Slowly', 'Bake']
  expect(await inEach('<dgm:relIds r:dm="r0"/>', 'diagramData', [...boxes, ...links].join(''))).toEqual([
    shown,
    shown,
    shown,
  ])
})

test('leaves out hidden slides and shapes, and keeps the numbers of the others', async () => {
  const runs =
    r('Sell ') +
    r('38', 'strike="sngStrike"') +
    r('44') +
    r('1', 'baseline="30000"') +
    r(' at ') +
    r('m').replace('/>', '><a:latin typeface="Symbol"/></a:rPr>')
  const { passages, warnings } = await read(
    deck([
      `<p:sld show="0">${shape(p('Secret'))}</p:sld>`,
      shape(p(runs)) + shape(p('Unseen'), '<p:cNvPr hidden="1"/>'),
    ]),
  )
  expect(passages).toEqual([{ heading: 'Slide 2', page: 2, text: 'Sell 44¹ at μ' }])
  expect(warnings).toEqual(['hidden slide', 'Hidden text', 'struck out'].map((part) => expect.stringContaining(part)))
})

test('takes numbering from the layout, and reads what stands on every slide once', async () => {
  const numbered = '<a:lstStyle><a:lvl1pPr><a:buAutoNum type="alphaLcParenR" startAt="2"/></a:lvl1pPr></a:lstStyle>'
  const layout = `<p:sldLayout>${shape(numbered + p('Click to edit'), placeholder('idx="1"'))}${shape(p('Figures in EUR'))}</p:sldLayout>`
  const ticked = '<a:pPr lvl="1"><a:buFont typeface="Wingdings"/><a:buChar char="þ"/></a:pPr>'
  const footer = shape(p('Board, May'), placeholder('type="ftr" idx="9"'))
  const slides = [
    shape(p('Mix') + p('Done', ticked) + p('Bake'), placeholder('idx="1"')) + footer,
    shape(p('Sell')) + footer,
  ]
  expect(await linesOf(deck(slides, ['slideLayout', layout]))).toEqual([
    'b) Mix',
    '☑ Done',
    'c) Bake',
    'Board, May',
    'Figures in EUR',
    'Sell',
  ])
})

test('both rows of a merged header name the columns of a table of words', async () => {
  const cell = (text) =>
    text.endsWith('Merge') ? `<a:tc ${text}="1"/>` : `<a:tc><a:txBody>${p(text)}</a:txBody></a:tc>`
  const rows = ['Shop|Open|hMerge', 'vMerge|Day|Night', 'Mill|yes|no'].map(
    (row) => `<a:tr>${row.split('|').map(cell).join('')}</a:tr>`,
  )
  expect(await linesOf(deck([`<a:tbl>${rows.join('')}</a:tbl>`]))).toEqual([
    'Shop: Mill; Open Day: yes; Open Night: no.',
  ])
})
