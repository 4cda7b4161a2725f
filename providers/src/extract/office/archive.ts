import { posix } from 'node:path'
import { UnreadableError } from '../errors.ts'
import { findAll, parseXml, type Xml } from '../xml.ts'

const maxUnpackedBytes = 400 * 2 ** 20

/** The XML parts of an Office file. */
export type Archive = {
  names: string[]
  /** A part that is absent reads as an empty one. */
  xml(name: string, take?: (element: Xml) => boolean): Promise<Xml>
  /** The parts that a part refers to. */
  related(name: string): Promise<{ id: string; type: string; name: string }[]>
}

/** The names of parts are the same in capitals, and with either slash. */
const keyOf = (name: string) => name.toLowerCase().replaceAll('\\', '/').replaceAll('%20', ' ')

export async function openArchive(bytes: Uint8Array): Promise<Archive> {
  const { unzipSync } = await import('fflate')
  const names: string[] = []
  let unpackedBytes = 0
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      names.push(name)
      if (/\.(?:xml|rels|vml)$/i.test(name)) unpackedBytes += originalSize
      return false
    },
  })
  if (unpackedBytes > maxUnpackedBytes) {
    throw new UnreadableError(
      `It unpacks to more than the limit of ${maxUnpackedBytes / 2 ** 20} MiB.`,
      'Split it into parts.',
    )
  }
  const storedNames = new Map(names.map((name) => [keyOf(name), name]))
  return archiveOf(names, (name, take) => {
    const stored = storedNames.get(keyOf(name))
    const [part] = Object.values(unzipSync(bytes, { filter: (file) => file.name === stored }))
    const encoding = part?.[0] === 0xff ? 'utf-16le' : part?.[0] === 0xfe ? 'utf-16be' : 'utf-8'
    return parseXml(new TextDecoder(encoding).decode(part), take)
  })
}

export function archiveOf(names: string[], xml: Archive['xml']): Archive {
  return {
    names,
    xml,
    async related(name) {
      const { dir, base } = posix.parse(name)
      return findAll(await xml(posix.join(dir, '_rels', `${base}.rels`)), 'Relationship').map(({ attributes }) => ({
        id: attributes.Id ?? '',
        type: posix.basename(attributes.Type ?? ''),
        name: posix.resolve('/', dir, attributes.Target ?? '').slice(1),
      }))
    },
  }
}

/** The id by which an element refers to another part. */
export function relationId({ attributes }: Xml): string | undefined {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1]
}
