import type { Parsed } from '../../content.ts'
import { encryptedError, UnreadableError } from '../../errors.ts'
import { parseDoc } from './doc/doc.ts'
import { parseXls } from './xls/xls.ts'

/** Reads a file of Word or Excel 97-2003, which is a small file system of named streams. */
export async function parseCompound(bytes: Uint8Array): Promise<Parsed> {
  const { default: cfb } = await import('cfb')
  const container = cfb.parse(Buffer.from(bytes))
  function stream(name: string): Buffer | undefined {
    // An embedded object has streams of the same names in a folder.
    const entry = cfb.find(container, `/${name}`)
    return entry ? Buffer.from(entry.content ?? []) : undefined
  }
  if (stream('EncryptedPackage')) throw encryptedError()
  const [text, workbook] = [stream('WordDocument'), stream('Workbook') ?? stream('Book')]
  if (text) return parseDoc(text, stream)
  if (workbook) return parseXls(workbook)
  if (stream('PowerPoint Document'))
    throw new UnreadableError('It is in the format of PowerPoint 97-2003.', 'Save it as PPTX or PDF.')
  throw new UnreadableError(
    'It is in an older Microsoft format other than DOC and XLS.',
    'Save it as DOCX, XLSX, PPTX or PDF.',
  )
}
