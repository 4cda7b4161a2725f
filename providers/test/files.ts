// Makers of small files in each format.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { onTestFinished } from 'vitest'
import { pdfOf } from './drawnPdf.ts'

/** A folder with these files, removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'scholar-swarm-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

const chineseFont = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor << /FontName /STSong-Light /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 0 >> >> ] >>`

/** A page is a list of lines. A line is its text, or `{ text, x, y, size }` with `y` from the top. */
export function pdf(pages, { title = '', isEncrypted = false, isChinese = false } = {}) {
  const draw = (line, index) => {
    const {
      text,
      x = 50,
      y = 100 + index * 13,
      size = 10,
      font = 'F',
    } = typeof line === 'string' ? { text: line } : line
    const string = isChinese
      ? `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`
      : `(${text.replace(/[()\\]/g, '\\$&')})`
    return `BT /${font} ${size} Tf ${x} ${842 - y} Td ${string} Tj ET`
  }
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${5 + index * 2} 0 R`).join(' ')}] >>`,
    isChinese ? chineseFont : '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    `<< /Title (${title}) /CreationDate (D:20240131120000Z) >>`,
    ...pages.flatMap((lines, index) => {
      const content = lines.map(draw).join('\n')
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R /Bold ${5 + pages.length * 2} 0 R /Italic ${6 + pages.length * 2} 0 R >> >> /Contents ${6 + index * 2} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ]
    }),
    ...['Bold', 'Oblique'].map((style) => `<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica-${style} >>`),
  ]
  const lock = isEncrypted
    ? `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`
    : ''
  return pdfOf(objects, `/Info 4 0 R ${lock}`)
}

const schemas = 'http://schemas.openxmlformats.org'
const escaped = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')
const each = (list, write) => list.map(write).join('')

export function relations(targets) {
  const write = ([type, target], index) =>
    `<Relationship Id="r${index}" Type="${schemas}/officeDocument/2006/relationships/${type}" Target="${target}"/>`
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${each(targets, write)}</Relationships>`
}

export function zip(parts) {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])))
}

export const office = (main, parts) => zip({ '_rels/.rels': relations([['officeDocument', main]]), ...parts })

/** A block is a paragraph's text, `{ heading }`, or a table's rows. */
export function docx(blocks) {
  const paragraph = (text, style = '') => `<w:p>${style}<w:r><w:t>${escaped(text)}</w:t></w:r></w:p>`
  const write = (block) => {
    if (block.heading) return paragraph(block.heading, '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>')
    if (!Array.isArray(block)) return paragraph(block)
    return `<w:tbl>${each(block, (row) => `<w:tr>${each(row, (cell) => `<w:tc>${paragraph(cell)}</w:tc>`)}</w:tr>`)}</w:tbl>`
  }
  return office('word/document.xml', {
    'word/document.xml': `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main"><w:body>${each(blocks, write)}</w:body></w:document>`,
  })
}

/** Sheets by name, each `{ rows, merges, state }` or just its rows. A cell is text, a number, or `{ value, format, formula }`. */
export function xlsx(sheets) {
  const strings = []
  const formats = ['General']
  const cell = (content, reference) => {
    if (content === '') return ''
    if (typeof content === 'string') return `<c r="${reference}" t="s"><v>${strings.push(content) - 1}</v></c>`
    const { value = '', format, formula } = typeof content === 'number' ? { value: content } : content
    return `<c r="${reference}" s="${format ? formats.push(format) - 1 : 0}">${formula ? `<f>${formula}</f>` : ''}<v>${value}</v></c>`
  }
  const all = Object.entries(sheets).map(([name, sheet]) => ({
    name,
    ...(Array.isArray(sheet) ? { rows: sheet } : sheet),
  }))
  const parts = all.map(({ rows, merges = [] }, index) => {
    const row = (cells, top) =>
      `<row r="${top + 1}">${each(cells, (content, left) => cell(content, String.fromCharCode(65 + left) + (top + 1)))}</row>`
    const merged = each(merges, (range) => `<mergeCell ref="${range}"/>`)
    return [
      `xl/worksheets/${index}.xml`,
      `<worksheet><sheetData>${each(rows, row)}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`,
    ]
  })
  const entry = ({ name, state = 'visible' }, index) => `<sheet name="${name}" state="${state}" r:id="r${index}"/>`
  return office('xl/workbook.xml', {
    ...Object.fromEntries(parts),
    'xl/workbook.xml': `<workbook><sheets>${each(all, entry)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...parts.map(([name]) => ['worksheet', `/${name}`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ]),
    'xl/sharedStrings.xml': `<sst>${each(strings, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, (code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${escaped(code)}"/>`)}</numFmts>
      <cellXfs>${each(formats, (_, index) => `<xf numFmtId="${164 + index}"/>`)}</cellXfs></styleSheet>`,
  })
}

/** A slide is `{ title, text, table }`. Its part is named against the order of showing, as happens when slides are moved. */
export function pptx(slides) {
  const body = (text) => `<p:txBody><a:p><a:r><a:t>${escaped(text)}</a:t></a:r></a:p></p:txBody>`
  const shape = (type, text) => `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr>${body(text)}</p:sp>`
  const parts = slides.map(({ title, text = '', table = [] }, index) => [
    `ppt/slides/slide${slides.length - index}.xml`,
    `<p:sld>${shape('body', text)}${shape('title', title)}${shape('sldNum', index + 1)}
      <a:tbl>${each(table, (row) => `<a:tr>${each(row, (cell) => `<a:tc>${body(cell)}</a:tc>`)}</a:tr>`)}</a:tbl></p:sld>`,
  ])
  return office('ppt/presentation.xml', {
    ...Object.fromEntries(parts),
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${each(slides, (_, index) => `<p:sldId id="${256 + index}" r:id="r${index}"/>`)}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(parts.map(([name]) => ['slide', name.slice('ppt/'.length)])),
  })
}
