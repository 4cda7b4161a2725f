/** `zip` and `compound` (Microsoft's older container) each hold one of several formats, which shows once they are opened. */
export type BinaryFormat = 'pdf' | 'zip' | 'compound' | 'outlook' | 'rtf' | 'picture'

const signatures: [BinaryFormat, RegExp][] = [
  ['pdf', /^%PDF-/],
  ['zip', /^PK(?:\cC\cD|\cE\cF)/],
  ['compound', /^\xD0\xCF\cQ\xE0/],
  ['rtf', /^(?:\xEF\xBB\xBF)?\s*\{\\rtf/],
  [
    'picture',
    /^(?:\x89PNG|\xFF\xD8\xFF|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}.{4}[\f(l|]\0{3}|\0{3}.ftyp(?:avif|hei[cx]|mif1))/s,
  ],
]

/** The format that a file's first bytes announce, whatever it is called. Text has none. */
export function binaryFormat(bytes: Uint8Array, name: string): BinaryFormat | undefined {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const opening = buffer.toString('latin1', 0, 1024)
  const [format] = signatures.find(([, signature]) => signature.test(opening)) ?? []
  // A Word or Excel file may have a message embedded in it.
  const mayBeMail = format === 'compound' && !/\.(?:do[ct]|xl[st]|pp[st])$/i.test(name)
  if (mayBeMail && buffer.includes('__substg1.0_', 0, 'utf16le')) return 'outlook'
  // Readers allow junk before a PDF's header, but a text that merely mentions it has no objects.
  return format ?? (/%PDF-\d\.\d[\r\n]/.test(opening) && buffer.includes('endobj') ? 'pdf' : undefined)
}
