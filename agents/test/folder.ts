import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { openDocuments } from '../../providers/src/documents/index.ts'
import { contextOf, investigate, toolsOver } from './research.ts'

/** Some files, read by the real readers, and the roles at work on them. */
export async function folderOf(files) {
  const root = mkdtempSync(join(tmpdir(), 'scholar-swarm-agents-'))
  mkdirSync(join(root, 'docs'))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, 'docs', name), text)
  const library = await openDocuments({ paths: [join(root, 'docs')], indexFolder: root })
  afterAll(() => {
    library.close()
    rmSync(root, { recursive: true })
  })
  const context = (question, more = {}) => contextOf(question, {}, { tools: toolsOver(library), ...more })
  return { context, research: (question, more = {}) => investigate(context(question, more), { reviewed: true }) }
}
