import { statedTitle } from '../clean.ts'
import type { Parsed } from '../content.ts'
import { UnreadableError } from '../errors.ts'
import { find, textOf } from '../xml.ts'
import { type Archive, openArchive } from './archive.ts'
import { parseOpenDocument } from './odf/openDocument.ts'
import { parsePresentation } from './ooxml/presentation.ts'
import { parseWord } from './ooxml/word.ts'
import { parseWorkbook } from './ooxml/workbook.ts'

/** Reads a Word, Excel, PowerPoint or OpenDocument file. */
export async function parseOffice(bytes: Uint8Array): Promise<Parsed> {
  const archive = await openArchive(bytes)
  return archive.names.includes('content.xml') ? parseOpenDocument(archive) : parseOfficeParts(archive)
}

/** Its dates tell when it or its template was saved, so they are not used. */
export async function parseOfficeParts(archive: Archive): Promise<Parsed> {
  const related = await archive.related('')
  const main =
    related.find(({ type }) => type === 'officeDocument')?.name ??
    archive.names.find((name) => /^(?:word\/document|xl\/workbook|ppt\/presentation)\.xml$/.test(name))
  let parsed: Parsed
  if (main?.startsWith('word/')) parsed = await parseWord(archive, main)
  else if (main?.endsWith('workbook.xml')) parsed = await parseWorkbook(archive, main)
  else if (main?.endsWith('presentation.xml')) parsed = await parsePresentation(archive, main)
  else {
    throw new UnreadableError(
      'It is an Office file other than DOCX, XLSX and PPTX, such as XLSB.',
      'Save it as one of those or as PDF.',
    )
  }
  const core = await archive.xml('docProps/core.xml')
  const [stated, creator] = ['title', 'creator'].map((name) => statedTitle(textOf(find(core, name))))
  return { ...parsed, title: stated ?? parsed.title, creator }
}
