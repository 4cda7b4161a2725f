// Makes PDF files from their operators.

const font = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} >>`

/** Text in Helvetica, with `y` from the top. `before` are operators for it alone. */
export const text = (words, x, y, { size = 10, before = '', font = 'F' } = {}) =>
  `q ${before} BT /${font} ${size} Tf ${x} ${842 - y} Td (${words}) Tj ET Q`
export const rule = (x, y, toX, toY = y) => `${x} ${842 - y} m ${toX} ${842 - toY} l S`
export const box = (x, y, width, height, how = 'S', before = '') =>
  `q ${before} ${x} ${842 - y - height} ${width} ${height} re ${how} Q`
export const picture = (x = 0, y = 0, width = 595, height = 842) =>
  `q ${width} 0 0 ${height} ${x} ${842 - y - height} cm /Picture Do Q`

const stream = (entries, content) => `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`

/**
 * A page is a list of operators. In the font `Mapped`, the letters from `a` on stand for the texts in `mapped`.
 * `jpeg` is `{ bytes, width, height }`, and is what `picture` shows.
 */
export function drawnPdf(
  pages,
  { annotations = [], mapped = [], mappedName = 'Helvetica', jpeg, info = '', catalogue = '', xmp } = {},
) {
  const hex = (each) => Buffer.from(each, 'utf16le').swap16().toString('hex')
  const pairs = mapped.map((each, at) => `<${(97 + at).toString(16)}> <${hex(each)}>`)
  const resources = `/Font << /F ${font('Helvetica')} /Bold ${font('Helvetica-Bold')} /Mapped 3 0 R >> /XObject << /Picture 5 0 R >>
    /ExtGState << /Clear << /ca 0 >> /Half << /ca 0.5 >> /Multiply << /BM /Multiply >> >> /Properties << /Off 6 0 R >>`
  const objects = [
    `<< /Type /Catalog ${catalogue} /Pages 2 0 R /OCProperties << /OCGs [6 0 R] /D << /OFF [6 0 R] >> >> ${xmp ? '/Metadata 8 0 R' : ''}
      ${annotations.length > 0 ? `/AcroForm << /Fields [${annotations.map((_, at) => `${9 + at} 0 R`).join(' ')}] >>` : ''} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${9 + annotations.length + at * 2} 0 R`).join(' ')}] >>`,
    `<< /Type /Font /Subtype /Type1 /BaseFont /${mappedName} /FirstChar 97 /LastChar 122 /Widths [${'500 '.repeat(26)}] /ToUnicode 4 0 R >>`,
    stream(
      '',
      `1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(' ')} endbfchar`,
    ),
    jpeg
      ? stream(
          `/Subtype /Image /Width ${jpeg.width} /Height ${jpeg.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
          jpeg.bytes.toString('latin1'),
        )
      : stream('/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8', '@'),
    '<< /Type /OCG /Name (Off) >>',
    `<< ${info} >>`,
    stream('/Type /Metadata /Subtype /XML', xmp ?? ''),
    ...annotations.map((entries) => `<< /Type /Annot /F 4 ${entries} >>`),
    ...pages.flatMap((operators, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << ${resources} >> /Contents ${10 + annotations.length + at * 2} 0 R
        /Annots [${at === 0 ? annotations.map((_, each) => `${9 + each} 0 R`).join(' ') : ''}] >>`,
      stream('', operators.flat(Infinity).join('\n')),
    ]),
  ]
  return pdfOf(objects, '/Info 7 0 R')
}

/** A file of these objects, the first of them its catalogue. */
export function pdfOf(objects, trailer) {
  let file = '%PDF-1.5\n'
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`
    file += `${index + 1} 0 obj\n${object}\nendobj\n`
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`
  return Buffer.from(file + table + end, 'latin1')
}
