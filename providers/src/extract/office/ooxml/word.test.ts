import { expect, test } from 'vitest'
import { linesOf, read, withParts } from '../../../../test/office.ts'

const word = (body, ...parts) =>
  withParts('word/document.xml', `<w:document><w:body>${body}</w:body></w:document>`, parts)
const r = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`
const p = (runs, format = '') => `<w:p><w:pPr>${format}</w:pPr>${runs.startsWith('<') ? runs : r(runs)}</w:p>`
const cell = (content) => (content.startsWith('<w:tc>') ? content : `<w:tc>${p(content)}</w:tc>`)
const row = (cells, format = '') => `<w:tr><w:trPr>${format}</w:trPr>${cells.map(cell).join('')}</w:tr>`
const table = (...rows) => `<w:tbl>${rows.map((each) => (Array.isArray(each) ? row(each) : each)).join('')}</w:tbl>`
const mark = (type, data = '') => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`
const field = (code, result, data) =>
  `${mark('begin', data)}<w:r><w:instrText>${code}</w:instrText></w:r>${result ? mark('separate') + r(result) : ''}${mark('end')}`
const m = (text) => `<m:r><m:t>${text}</m:t></m:r>`
const control = (properties, content) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`
const [struck, up, bold] = ['<w:strike/>', '<w:vertAlign w:val="superscript"/>', '<w:b/>']

test.each([
  [r('It is 12') + r('5', '<w:dstrike/>') + r('40 now'), 'It is 12 40 now'],
  [r('It is 44 ') + r('38', struck) + r('.'), 'It is 44.'],
  [r('Pay') + r(' never ', struck) + r('now'), 'Pay now'],
  [r('Kept', '<w:strike w:val="0"/><w:vanish w:val="false"/>'), 'Kept'],
  [`${r('In 20')}<w:del><w:r><w:delText>23</w:delText></w:r></w:del><w:ins>${r('24')}</w:ins>`, 'In 2024'],
  [`<w:moveFrom>${r('One. ')}</w:moveFrom>${r('Two.')}<w:moveTo>${r(' One.')}</w:moveTo>`, 'Two. One.'],
  [r('Up 77') + r('1', up) + r(',2', up) + r(' on the 3') + r('rd', up), 'Up 77 (1,2) on the 3rd'],
  [r('Up 77') + r('1', '<w:position w:val="8"/>') + r(' or 10') + r('-3', up), 'Up 77¹ or 10⁻³'],
  [`${r('At ')}<w:r><w:sym w:font="Symbol" w:char="F0B1"/><w:t>2</w:t><w:noBreakHyphen/><w:t>6</w:t></w:r>`, 'At ±2-6'],
  [`${r('Sum ')}<w:fldSimple w:instr="DOCPROPERTY Sum">${r('86')}</w:fldSimple>`, 'Sum 86'],
  [
    `${mark('begin')}<w:r><w:instrText>IF</w:instrText></w:r>${field('REF a', '9')}${mark('separate')}${r('Yes')}${mark('end')}`,
    'Yes',
  ],
  [r('At ') + field('SYMBOL 45 \\f "Symbol"') + r('8'), 'At −8'],
  [
    field('FORMCHECKBOX', '', '<w:ffData><w:checkBox><w:default w:val="1"/></w:checkBox></w:ffData>') + r('Fire'),
    '☑ Fire',
  ],
  [control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', r('o')) + r('Flood'), '☐ Flood'],
  [r('Name: ') + control('<w:showingPlcHdr/>', r('Click here to enter text.')), 'Name:'],
  [
    `${r('Use ')}<m:oMath>${m(1)}<m:f><m:num>${m(1)}</m:num><m:den>${m('n+2')}</m:den></m:f></m:oMath>`,
    'Use 1 1/(n+2)',
  ],
  [
    `<m:oMath><m:rad><m:deg/><m:e><m:sSup><m:e>${m(10)}</m:e><m:sup>${m(4)}</m:sup></m:sSup></m:e></m:rad></m:oMath>`,
    '√(10⁴)',
  ],
])('reads a paragraph as it shows (%#)', async (runs, shown) => {
  expect(await linesOf(word(p(runs)))).toEqual([shown])
})

test('a field that is never closed costs only its own paragraph', async () => {
  expect(await linesOf(word(p(r('One.') + mark('begin')) + p('Two.')))).toEqual(['One.', 'Two.'])
})

test('says what it could not read', async () => {
  const picture =
    '<w:drawing><pic:pic><pic:spPr><a:xfrm><a:ext cx="5400000"/></a:xfrm></pic:spPr></pic:pic></w:drawing>'
  const runs = `${r('Take ')}<w:r><w:object><o:OLEObject/></w:object></w:r>${r(' of 2')}<w:r><w:sym w:font="Own" w:char="F041"/><w:t>6</w:t>${picture}</w:r>`
  const { lines, warnings } = await read(word(p(runs)))
  expect(lines).toEqual(['Take […] of 2\uFFFD6'])
  expect(warnings).toEqual(['embedded object', 'pictures', 'symbol font'].map((part) => expect.stringContaining(part)))
})

test('numbers paragraphs through their styles, starts a list again, and does not count what is deleted', async () => {
  const level = (at, format, text, more = '') =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${more}</w:lvl>`
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'upperRoman', 'Article %1')}${level(1, 'decimal', '%1.%2', '<w:isLgl/><w:pStyle w:val="Clause"/>')}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>`
  const list = (id) => `<w:numPr><w:numId w:val="${id}"/></w:numPr>`
  const styles = `<w:style w:styleId="Clause"><w:pPr>${list(1)}</w:pPr></w:style>`
  const clause = '<w:pStyle w:val="Clause"/>'
  const body = [
    p('A', list(1)),
    p('B', clause),
    p(`<w:del>${r('C')}</w:del>`, `${clause}<w:rPr><w:del/></w:rPr>`),
    p('D', clause),
    p('E', clause + list(0)),
    p('F', list(2)),
    p('G', list(2)),
  ]
  expect(await linesOf(word(body.join(''), ['numbering', numbering], ['styles', styles]))).toEqual([
    'Article I A',
    '1.1 B',
    '1.2 D',
    'E',
    'Article IX F',
    'Article X G',
  ])
})

test('reads a text box once, and only the headers that are switched on', async () => {
  const text = `<w:txbxContent>${p('Boxed.')}</w:txbxContent>`
  const box = `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${text}</w:drawing></mc:Choice><mc:Fallback><w:pict>${text}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`
  const section =
    '<w:sectPr><w:headerReference w:type="default" r:id="r0"/><w:headerReference w:type="first" r:id="r1"/></w:sectPr>'
  const header = p(`${r('Seite ')}${field('PAGE', '2')}<w:r><w:pict><v:textpath string="DRAFT"/></w:pict></w:r>`)
  expect(await linesOf(word(p(box) + section, ['header', header], ['header', p('Off')]))).toEqual(['DRAFT', 'Boxed.'])
})

test('a footnote does not part a table from its introduction', async () => {
  const body =
    p(`${r('Sales were, in millions:')}<w:r><w:footnoteReference w:id="2"/></w:r>`) + table(['', '2024'], ['Rye', '4'])
  const notes = `<w:footnote w:id="2">${p('Unaudited.')}</w:footnote>`
  expect(await linesOf(word(body, ['footnotes', notes]))).toEqual([
    'Sales were, in millions:',
    'Rye — 2024: 4 million.',
    'Unaudited.',
  ])
})

test.each([
  [
    'a row that starts late',
    table(['Town', 'Calls', 'Late'], ['Ely', '7', '1'], row(['4', '3'], '<w:gridBefore w:val="1"/>')),
    ['Town: Ely; Calls: 7; Late: 1.', 'Calls: 4; Late: 3.'],
  ],
  ['a deleted row', table(['Town', 'Calls'], row(['Ely', '7'], '<w:del/>'), ['Rye', '4']), ['Town: Rye; Calls: 4.']],
  [
    'a row whose value is struck out',
    table(['Town', 'Calls'], ['Ely', r('7', struck)], ['Rye', '4'], ['Hay', '5']),
    ['Town: Ely.', 'Town: Rye; Calls: 4.', 'Town: Hay; Calls: 5.'],
  ],
  [
    'bold labels before figures',
    table([r('Shop', bold), 'Mill'], [r('Ovens', bold), '4'], [r('Fax', bold), ''], [r('Staff', bold), '12']),
    ['Shop: Mill.', 'Ovens: 4.', 'Fax.', 'Staff: 12.'],
  ],
  ['a bold header over words', table([r('Shop', bold), r('Town', bold)], ['Mill', 'Ely']), ['Shop: Mill; Town: Ely.']],
  [
    'equal cells',
    table(
      ['Mon', 'Tue'].map((day) => r(day, bold)),
      ['shut', 'shut'],
      ['open', 'shut'],
    ),
    ['Mon: shut; Tue: shut.', 'Mon: open; Tue: shut.'],
  ],
  [
    'two lines of figures in a cell',
    table(['Town', 'Calls', 'Late'], ['Ely', `<w:tc>${p('12')}${p('500')}</w:tc>`, '1']),
    ['Town: Ely; Calls: 12; 500; Late: 1.'],
  ],
  ['only layout', table(['Ann signs here.', 'Bo signs here.']), ['Ann signs here.', 'Bo signs here.']],
])('reads a table with %s', async (_, body, shown) => {
  expect(await linesOf(word(body))).toEqual(shown)
})
