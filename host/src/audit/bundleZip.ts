import { readFileSync, statSync } from 'node:fs'
import { type Bundle, InputError, messageOf, plainLine } from '@scholar-swarm/sdk'
import { bundleEntries, checkBundleSize } from '../home/bundleFolder.ts'

/** The bundle at the top of a zip, or in one folder of it. It is unpacked in memory, so no name in it reaches the disk. */
export async function readBundleZip(file: string): Promise<Bundle> {
  const refusal = (problem: string, cause?: unknown) =>
    new InputError(`${file} ${problem}`, { fix: "Name the folder that --out wrote, or a bundle's .zip.", cause })
  checkBundleSize(file, [statSync(file).size])
  const { listZip } = await import('@scholar-swarm/providers/documents')
  const entries = await Promise.try(() => listZip(readFileSync(file))).catch((cause) => {
    throw refusal(`cannot be read as a zip: ${messageOf(cause).replace(/\.?$/, '.')}`, cause)
  })
  checkBundleSize(
    file,
    entries.map(({ size }) => size),
  )

  // Otherwise the audit might read one of them, and a person who unpacks the zip the other.
  const twice = [...Map.groupBy(entries, ({ name }) => name.toLowerCase()).values()].find(({ length }) => length > 1)
  if (twice?.[0]) throw refusal(`holds ${plainLine(twice[0].name).slice(0, 200)} more than once.`)
  const [root, other] = new Set(entries.flatMap(({ name }) => /^((?:[^/]+\/)*)manifest\.json$/.exec(name)?.[1] ?? []))
  if (root === undefined || other !== undefined)
    throw refusal(`holds ${root === undefined ? 'no' : 'more than one'} bundle.`)

  const bundle: Bundle = new Map()
  for (const { name, unpack } of entries) {
    const path = name.slice(root.length)
    if (!name.startsWith(root) || !bundleEntries.includes(path.replace(/\/.*/s, ''))) continue
    const bytes = await unpack().catch((cause) => {
      throw refusal(`cannot be unpacked, at ${plainLine(name).slice(0, 200)}. ${messageOf(cause)}`, cause)
    })
    bundle.set(path, bytes)
  }
  return bundle
}
