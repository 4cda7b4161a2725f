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

export async function openArchive(bytes: Uint8Array): Promise<Archive> {
  const { unzipSync } = await import('fflate')
  const names: string[] = []
  let unpackedBytes = 0
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      names.push(name)
      if (/\.(?:xml|rels)$/.test(name)) unpackedBytes += originalSize
      return false
    },
  })
  if (unpackedBytes > maxUnpackedBytes) {
    throw new UnreadableError(
      `It unpacks to more than the limit of ${maxUnpackedBytes / 2 ** 20} MiB.`,
      'Split it into parts.',
    )
  }
  const xml: Archive['xml'] = (name, take) => {
    const [part] = Object.values(unzipSync(bytes, { filter: (file) => file.name === name }))
    return parseXml(new TextDecoder().decode(part), take)
  }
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
