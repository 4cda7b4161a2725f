import type { Parsed } from '../content.ts'
import { explain } from '../describe.ts'
import { UnreadableError } from '../errors.ts'
import { parseOffice } from '../office/office.ts'
import { parseEpub } from './epub.ts'
import { hiddenName } from './limits.ts'
import { checkUnpackedSize, listZip, type ZipEntry } from './zipFile.ts'

const officePart = /^(?:\[Content_Types\]\.xml|_rels\/\.rels|(?:word\/document|xl\/workbook|ppt\/presentation)\.xml)$/

async function parseArchive(entries: readonly ZipEntry[]): Promise<Parsed> {
  const shown = entries.filter(({ name }) => !name.split('/').some((each) => hiddenName.test(each)))
  checkUnpackedSize(shown)
  const parsed: Parsed & Required<Pick<Parsed, 'members' | 'unread'>> = { blocks: [], members: [], unread: [] }
  for (const { name, unpack } of shown) {
    await unpack().then(
      (bytes) => parsed.members.push({ name, bytes }),
      (error) => parsed.unread.push({ part: name, reason: explain(error) }),
    )
  }
  return parsed
}

/** Reads a ZIP as the document that it is the wrapping of, or else as a folder. */
export async function parseZip(bytes: Uint8Array): Promise<Parsed> {
  const entries = await listZip(bytes)
  const has = (wanted: string) => entries.some(({ name }) => name === wanted)
  const isOpenDocument = has('content.xml') && (has('mimetype') || has('META-INF/manifest.xml'))
  if (isOpenDocument || entries.some(({ name }) => officePart.test(name))) return parseOffice(bytes)
  if (has('META-INF/container.xml')) return parseEpub(entries)
  if (has('Index/Document.iwa')) {
    throw new UnreadableError('It is a Pages, Numbers or Keynote file.', 'Export it as DOCX, XLSX, PPTX or PDF.')
  }
  return parseArchive(entries)
}
