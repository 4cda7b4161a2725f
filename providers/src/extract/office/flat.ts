import type { Parsed } from '../content.ts'
import type { Xml } from '../xml.ts'
import { archiveOf } from './archive.ts'
import { attribute, child, childrenOf } from './elements.ts'
import { parseOpenDocument } from './odf/openDocument.ts'
import { parseOfficeParts } from './office.ts'
import { parseXmlWorkbook } from './xmlWorkbook.ts'

const partWith = (...children: Xml['children']): Xml => ({ name: '', attributes: {}, children })

/** Shows each element to `take` as a parser would, but for those of embedded objects, which are files of their own. */
function replay(parent: Xml, take: (element: Xml) => boolean): void {
  for (const element of childrenOf(parent)) {
    if (element.name !== 'object') replay(element, take)
    take(element)
  }
}

function archiveWith(parts: ReadonlyMap<string, Xml>) {
  return archiveOf([...parts.keys()], async (name, take) => {
    const part = parts.get(name) ?? partWith()
    if (take) replay(part, take)
    return part
  })
}

/** Reads an office file that was saved as one XML document. Other XML gives nothing. */
export async function parseFlatOffice(root: Xml | undefined): Promise<Parsed | undefined> {
  const type = attribute(root, 'mimetype') ?? ''
  if (root?.name === 'Workbook' && child(root, 'Worksheet')) return parseXmlWorkbook(root)
  if (root?.name === 'document' && type.includes('opendocument')) {
    const parts = new Map(['content.xml', 'styles.xml'].map((name) => [name, partWith(root)]))
    parts.set('mimetype', partWith(type)).set('meta.xml', partWith(...childrenOf(root, 'meta')))
    return parseOpenDocument(archiveWith(parts))
  }
  if (root?.name !== 'package' || !child(root, 'part', 'xmlData')) return undefined
  const named = (part: Xml): [string, Xml] => [
    attribute(part, 'name')?.slice(1) ?? '',
    child(part, 'xmlData') ?? partWith(),
  ]
  return parseOfficeParts(archiveWith(new Map(childrenOf(root, 'part').map(named))))
}
