import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { FileIndex } from './fileIndex.ts'
import { removeCopies } from './forget.ts'

test.each([true, undefined])('an index goes with its vectors, and what OCR read if it had a scan (%s)', async (ocr) => {
  const root = mkdtempSync(join(tmpdir(), 'scholar-swarm-test-'))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  for (const folder of ['indexes', 'ocr/pages-v1', 'ocr/engine']) mkdirSync(join(root, folder), { recursive: true })
  for (const name of ['abc.vectors', 'v1-other.sqlite']) writeFileSync(join(root, 'indexes', name), '')
  const index = await FileIndex.open(join(root, 'indexes/v1-abc.sqlite'))
  index.passages.add({ title: 'Letter' }, [{ text: 'Dear Ann.', ocr }], () => {})
  index.close()

  removeCopies({ indexFolder: join(root, 'indexes'), index: 'abc', cacheFolder: root })
  expect(readdirSync(join(root, 'indexes'))).toEqual(['v1-other.sqlite'])
  expect(readdirSync(join(root, 'ocr'))).toEqual(ocr ? ['engine'] : ['engine', 'pages-v1'])
})
