import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** All that decides what an index holds: the readers, the libraries that they use, and the SDK's reading of numbers. */
const folders = [
  'providers/src/documents',
  'providers/src/extract',
  'providers/src/sources',
  'providers/src/words',
  'sdk/src/evidence',
  'sdk/src/units',
]
const manifest = 'providers/package.json'

/** Part of an index's name, so that an index is built again whenever the code that made it changes. */
export function indexVersion(root = fileURLToPath(new URL('../../..', import.meta.url))): string {
  const code = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts') && !name.endsWith('.test.ts'))
      .map((name) => join(folder, name)),
  )
  const digest = createHash('sha256')
  for (const path of [manifest, ...code.sort()]) digest.update(readFileSync(join(root, path)))
  return digest.digest('hex').slice(0, 12)
}
