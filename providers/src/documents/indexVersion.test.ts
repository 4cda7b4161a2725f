import { readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../test/files.ts'
import { indexVersion } from './indexVersion.ts'
import { openDocuments } from './openDocuments.ts'

test('follows the readers, and not their tests', () => {
  const folders = [
    'providers/src/documents',
    'providers/src/extract/pdf',
    'providers/src/sources',
    'providers/src/words',
    'sdk/src/evidence',
    'sdk/src/units',
  ]
  const root = folderWith({
    'providers/package.json': '{}',
    ...Object.fromEntries(folders.map((folder) => [`${folder}/a.ts`, ''])),
  })
  const before = indexVersion(root)
  writeFileSync(join(root, 'providers/src/extract/pdf/a.test.ts'), 'changed')
  expect(indexVersion(root)).toBe(before)
  writeFileSync(join(root, 'providers/src/extract/pdf/a.ts'), 'changed')
  expect(indexVersion(root)).not.toBe(before)
})

test('an index that other readers made is built again, and removed', async () => {
  const options = { paths: [folderWith({ 'a.txt': 'Wind.' })], indexFolder: folderWith() }
  ;(await openDocuments(options)).close()
  const [name] = readdirSync(options.indexFolder)
  renameSync(join(options.indexFolder, name), join(options.indexFolder, name.replace(/^\w+/, 'v2')))
  const read = []
  ;(await openDocuments({ ...options, onProgress: ({ name }) => read.push(name) })).close()
  expect(read).toEqual(['a.txt'])
  expect(readdirSync(options.indexFolder)).toEqual([name])
})
