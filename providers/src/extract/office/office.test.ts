import { expect, test } from 'vitest'
import { zip } from '../../../test/files.ts'
import { compound, fixture, read, streamsOf, withParts } from '../../../test/office.ts'
import { extract } from '../extract.ts'

const saying = (...parts) => parts.map((part) => expect.stringContaining(part))

test.each(['docx', 'odt', 'fodt', 'rtf', 'doc'])('a text reads as it shows in %s', async (ending) => {
  const { documents, warnings } = await extract(fixture(`terms.${ending}`), { name: 'file.dat' })
  const [{ title, passages }] = documents
  expect(title).toBe('Bakery terms')
  expect([...new Set(passages.map(({ heading }) => heading))]).toEqual([
    'Bakery terms',
    'Bakery terms > I. Prices',
    'Bakery terms > II. Shops',
  ])
  expect(passages.flatMap(({ text }) => text.split('\n'))).toEqual([
    'Policy QX-77',
    'A loaf costs 4 € at the café.',
    'Rent is 950 a month.',
    'Heating is extra.',
    'We sold 910² loaves on 40 m². Привет, 你好.',
    'Keep 20 μg at −5 degrees.',
    '☐ Rye ☑ Wheat',
    'Size: large',
    'See table 1 below.',
    '7. Paying',
    '7.1 Pay now.',
    '7.2 Or later,',
    '(a) by card.',
    'No cheques.',
    '8. Leaving.',
    'Shop: Mill; Open Day: yes; Open Night: no.',
    'The card follows.',
    'Name: Mill.',
    'Opened: 1990.',
    'Ovens: 4.',
    'Staff: 12.',
    'So do the vans.',
    'Van: Small.',
    'Van: Large; Rates: On request.',
    'Small > Rates — Period: Week; Price: 210.',
    'Last words.',
    'Boxed: 61 ovens.',
    'Mill Lane',
  ])
  expect(warnings.toSorted()).toEqual(saying('Comments', 'Hidden text', 'struck out'))
})

test.each(['xlsx', 'ods', 'xls'])('a workbook reads as it shows in %s', async (ending) => {
  const { lines, passages, warnings } = await read(fixture(`shops.${ending}`))
  expect(lines).toEqual([
    'Shop: Mühle; Sold: 910; Share: 12.5%; Since: 2024-02-01.',
    'Shop: Quay; Sold: 480¹; Share: -2.5.',
    'Shop: Верфь; Sold: 1820; Share: n/a.',
    'We have 17 vans.',
    'Ref ZK-9',
    'Shop card',
    'Shop: Mill.',
    'Stock: ☑ Insured.',
    'House: ☐ Listed.',
  ])
  expect(passages[0].table.rows[1].cells[1]).toMatchObject({ column: 'Sold', value: '480' })
  expect(warnings.toSorted()).toEqual(saying('hidden sheet', 'Comments', 'rows or columns', 'struck out'))
})

const linesIn = async (xml) =>
  (await extract(Buffer.from(`<?xml version="1.0"?>${xml}`), { name: 'export.xls' })).documents[0].passages.flatMap(
    ({ text }) => text.split('\n'),
  )

test('reads the workbooks and texts that are saved as one XML document', async () => {
  const cell = (type, value, more = '') => `<Cell ${more}><ss:Data ss:Type="${type}">${value}</ss:Data></Cell>`
  const names = ['Shop', 'Sold', 'Share', 'Since'].map((name) => cell('String', name))
  const workbook = `<Workbook><Styles><Style ss:ID="p"><NumberFormat ss:Format="Percent"/></Style></Styles><Worksheet ss:Name="A"><Table>
    <Row>${names.join('')}</Row><Row ss:Hidden="1">${cell('String', 'Cellar')}</Row>
    <Row>${cell('String', '<S>Old </S>Mill')}${cell('Number', 0.125, 'ss:Index="3" ss:StyleID="p"')}${cell('DateTime', '2024-02-01T00:00:00.000')}</Row>
    </Table></Worksheet></Workbook>`
  expect(await linesIn(workbook)).toEqual(['Shop: Mill; Share: 12.50%; Since: 2024-02-01.'])
  const text =
    '<w:body><w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>38</w:t></w:r><w:r><w:t>44 loaves</w:t></w:r></w:p></w:body>'
  expect(
    await linesIn(
      `<pkg:package><pkg:part pkg:name="/word/document.xml"><pkg:xmlData>${text}</pkg:xmlData></pkg:part></pkg:package>`,
    ),
  ).toEqual(['44 loaves'])
})

function docWith(change) {
  const streams = streamsOf(fixture('terms.doc'))
  change(streams.WordDocument)
  return compound(streams)
}

const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex')
const odf = (mimetype, body, manifest = '') =>
  zip({
    mimetype,
    'content.xml': `<office:document-content><office:body>${body}</office:body></office:document-content>`,
    'META-INF/manifest.xml': manifest,
  })
const nested = (tag) => `<${tag}>`.repeat(200) + `</${tag}>`.repeat(200)
const repeated = `<table:table table:name="A"><table:table-row table:number-rows-repeated="1000000">
  <table:table-cell table:number-columns-repeated="16000"><text:p>x</text:p></table:table-cell></table:table-row></table:table>`

test.each([
  ['encrypted', 'DOCX', () => compound({ EncryptedPackage: bytes('00') })],
  ['encrypted', 'DOC', () => docWith((main) => main.writeUInt16LE(0x100, 10))],
  ['encrypted', 'XLS', () => compound({ Workbook: bytes('0908 0200 0006 2f00 0200 0100 0a00 0000') })],
  ['encrypted', 'ODT', () => odf('text', '', '<manifest:encryption-data/>')],
  ['Word before 97', 'DOC', () => docWith((main) => main.writeUInt16LE(104, 2))],
  ['Excel before 5.0', 'XLS', () => compound({ Book: bytes('0904 0200 0004 0a00 0000') })],
  ['PowerPoint 97-2003', 'PPT', () => compound({ 'PowerPoint Document': bytes('00') })],
  ['other than DOC and XLS', 'a drawing', () => compound({ VisioDocument: bytes('00') })],
  [
    'ends in the middle',
    'XLS',
    () => compound({ Workbook: streamsOf(fixture('shops.xls')).Workbook.subarray(0, -200) }),
  ],
  ['nested more than 200 deep', 'DOCX', () => withParts('word/document.xml', `<w:body>${nested('w:sdt')}</w:body>`)],
  ['nested more than 200 deep', 'ODT', () => odf('text', nested('text:section'))],
  ['deeper than the limit of 200', 'RTF', () => `{\\rtf1${'{'.repeat(200)}x${'}'.repeat(201)}`],
  ['deeper than the limit of 20', 'RTF', () => '{\\rtf1\\intbl\\itap2000000000 x\\par}'],
  ['code page 437', 'RTF', () => "{\\rtf1\\ansicpg437 caf\\'82}"],
  ['10 million cells', 'ODS', () => odf('spreadsheet', repeated)],
])('refuses with the cause: %s (%s)', async (cause, _, make) => {
  await expect(read(make())).rejects.toThrow(cause)
})
