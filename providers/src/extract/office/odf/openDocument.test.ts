import { expect, test } from 'vitest'
import { zip } from '../../../../test/files.ts'
import { linesOf, read } from '../../../../test/office.ts'

const part = (kind, body, styles = '') =>
  `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`
const file = (kind, body, styles, more) =>
  zip({ mimetype: `application/vnd.oasis.opendocument.${kind}`, 'content.xml': part(kind, body, styles), ...more })
const p = (text) => `<text:p>${text}</text:p>`
const object = '<draw:frame><draw:object xlink:href="./Object 1"/><draw:image/></draw:frame>'

test('leaves out hidden sections, paragraphs and fields, and what only prompts', async () => {
  const body = [
    `<text:section text:display="none">${p('One')}</text:section>`,
    p('<text:hidden-paragraph text:is-hidden="true"/>Two'),
    p(
      'Seen<text:hidden-text text:is-hidden="true">Three</text:hidden-text><text:s/><text:title>text</text:title><text:placeholder>Name</text:placeholder>',
    ),
  ]
  expect(await read(file('text', body.join('')))).toMatchObject({
    lines: ['Seen text'],
    warnings: [expect.stringContaining('Hidden text'), expect.stringContaining('not filled in')],
  })
})

test('reads the controls of a form in their sentences', async () => {
  const forms = `<office:forms><form:form><form:checkbox form:id="a" form:label="Flood"/><form:text form:id="b" form:current-value="Ann"/>
    <form:listbox form:id="c"><form:option form:label="small"/><form:option form:label="large" form:current-selected="true"/></form:listbox></form:form></office:forms>`
  const [a, b, c] = [...'abc'].map((id) => `<draw:control draw:control="${id}"/>`)
  const marked =
    '<field:fieldmark field:type="x.FORMCHECKBOX"><field:param field:name="Checkbox_Checked" field:value="true"/></field:fieldmark>'
  expect(await linesOf(file('text', forms + p(a) + p(`Name:${b}Size:${c}`) + p(`${marked}Fire`)))).toEqual([
    '☐ Flood',
    'Name: Ann Size: large',
    '☑ Fire',
  ])
})

test('an equation stays in its sentence', async () => {
  const math =
    '<math><semantics><mfrac><mn>3</mn><msup><mn>10</mn><mn>2</mn></msup></mfrac><annotation>3 over 10^2</annotation></semantics></math>'
  expect(await linesOf(file('text', p(`At most ${object} of it.`), '', { 'Object 1/content.xml': math }))).toEqual([
    'At most 3/(10²) of it.',
  ])
})

test('reads the slides that show, with their charts and notes', async () => {
  const frame = (kind, text) =>
    `<draw:frame presentation:class="${kind}"><draw:text-box>${p(text)}</draw:text-box></draw:frame>`
  const row = (label, value) =>
    `<table:table-row><table:table-cell>${p(label)}</table:table-cell><table:table-cell office:value="${value}">${p(value)}</table:table-cell></table:table-row>`
  const chart = part(
    'chart',
    `<chart:series chart:style-name="s"/><table:table>${row('', 'Share')}${row('Rye', 0.125)}${row('Oats', 'NaN')}</table:table>`,
    '<number:percentage-style style:name="N"/><style:style style:name="s" style:family="chart" style:data-style-name="N"/>',
  )
  const hidden =
    '<style:style style:name="off" style:family="drawing-page"><style:drawing-page-properties presentation:visibility="hidden"/></style:style>'
  const body = `<draw:page draw:style-name="off">${frame('title', 'Secret')}</draw:page>
    <draw:page>${frame('title', 'Grain')}${object}${frame('page-number', '2')}<presentation:notes>${frame('notes', 'Say it slowly.')}</presentation:notes></draw:page>`
  expect(await read(file('presentation', body, hidden, { 'Object 1/content.xml': chart }))).toMatchObject({
    passages: [
      { heading: 'Grain', page: 2, text: 'Rye — Share: 12.5%.' },
      { heading: 'Grain', page: 2, text: 'Say it slowly.' },
    ],
    warnings: [expect.stringContaining('hidden slide')],
  })
})

test('a sheet repeats equal cells and rows, and passes over a million empty ones', async () => {
  const cell = (text, count = 1) =>
    `<table:table-cell table:number-columns-repeated="${count}">${text && p(text)}</table:table-cell>`
  const row = (cells, count = 1) => `<table:table-row table:number-rows-repeated="${count}">${cells}</table:table-row>`
  const rows =
    row(cell('Shop') + cell('Ovens') + cell('Vans')) +
    row(cell('Mill') + cell('2', 2), 2) +
    row(cell('', 16384), 1048000)
  expect(await linesOf(file('spreadsheet', `<table:table table:name="A">${rows}</table:table>`))).toEqual(
    Array(2).fill('Shop: Mill; Ovens: 2; Vans: 2.'),
  )
})
