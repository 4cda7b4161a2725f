import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sandbox } from './cli.ts'
import { filesHolding } from './filesHolding.ts'

test('--out holds nothing from beside a quote, and a bounty that is forgotten leaves no byte in the home', async () => {
  const box = sandbox({
    'docs/canal.md':
      'The keeper of the Quillon canal lives at Oddfellow Lane. The Quillon canal opened in 1802. Xerxes is ill.',
    'home/indexes/other-documents.sqlite': '',
  })
  onTestFinished(box.dispose)
  const flags = ['--docs', 'docs', '--engine', 'lexical', '--out', 'out']
  const { bounty, status } = await box.json(['research', 'When did the Quillon canal open?', ...flags])
  const out = join(box.folder, 'out')
  expect([status, filesHolding(out, ['Oddfellow', 'Xerxes'])]).toEqual(['answered', []])
  expect(readFileSync(join(out, 'report.md'), 'utf8')).toContain('The Quillon canal opened in 1802.')

  const secrets = ['Quillon', 'Oddfellow', 'canal.md']
  expect(filesHolding(box.home, secrets).join()).toMatch(/bounties.*history.*indexes|indexes.*history.*bounties/)
  const { stdout } = await box.run(['bounties', 'forget', bounty.slice(0, 10)])
  expect(stdout).toMatch(/is forgotten.*artifacts in the store.*What stays:\n- On the chain/s)
  expect(filesHolding(box.home, secrets)).toEqual([])
  // What is encrypted would not show in a search.
  expect(filesHolding(join(box.home, 'store'), [''])).toEqual([])
  expect(readdirSync(join(box.home, 'indexes'))).toEqual(['other-documents.sqlite'])

  expect((await box.run(['bounties', 'show', bounty])).stderr).toContain('has been forgotten')
  expect((await box.json(['verify', 'out'])).sound).toBe(true)
})
