import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { sandbox } from '../../../cli/test/cli.ts'
import { prizesOf, windowOf } from './activation.ts'
import { readDraft } from './draft.ts'
import { template } from './template.ts'

const example = readFileSync(new URL('../../../examples/contest/contest.toml', import.meta.url), 'utf8')
const now = Date.parse('2030-01-01T00:00:00Z') / 1000
const box = sandbox()
afterAll(box.dispose)

async function check(content) {
  box.write({ 'contest.toml': content })
  const draft = await readDraft(join(box.folder, 'contest.toml'))
  return { draft, prizes: prizesOf(draft, { decimals: 6 }), window: windowOf(draft, now) }
}

test('the template is refused for each text that is left to fill in, and for nothing else', async () => {
  const { message } = await check(template).catch((error) => error)
  expect(message.match(/(?<=^ {2})\S+(?=: is empty)/gm)).toEqual([
    'title',
    'problem',
    'deliverable.description',
    'rubric.criteria.0.text',
    'mustNotWorsen.0.what',
    'mustNotWorsen.0.breach',
  ])
  const { draft, window } = await check(template.replaceAll('= ""', '= "Words"'))
  expect([draft.decision.rule, window.closes, window.correctionSeconds]).toEqual([
    'both',
    '2030-01-08T00:00:00Z',
    86_400,
  ])
})

test('JSON, and TOML as Windows saves it, read alike', async () => {
  const { draft } = await check(example)
  expect((await check(JSON.stringify(draft))).draft).toEqual(draft)
  expect((await check(Buffer.from(`\ufeff${example.replaceAll('\n', '\r\n')}`, 'utf16le'))).draft).toEqual(draft)
})

test('a time in any zone is frozen in UTC', async () => {
  const { window } = await check(example.replace('closes = "7d"', 'opens = "2d"\ncloses = 2030-02-01T18:00:00+02:00'))
  expect(window).toMatchObject({ opens: '2030-01-03T00:00:00Z', closes: '2030-02-01T16:00:00Z' })
})

test.each([
  ['version = 1', 'version = 2', /version: .*upgrade/],
  ['maxEntries = 50', 'minApproved = 10', /eligibility.reason: is missing/],
  ['"anyone"', '["0x12"]', /eligibility.entrants.*address/],
  [/\[\[mustNotWorsen[^[]*/, '', /mustNotWorsen: needs from 1/],
  ['reviewer = "home"', '', /panel.reviewer: must be an address/],
  ['judges = 3', 'judges = 16', /panel.judges: .*1 to 15/],
  ['quorum = 2', 'quorum = 4', /decision.quorum: is more than the panel's 3/],
  ['quorum = 2', 'qourum = 2', /Did you mean quorum/],
  ['thresholdPercent = 60', '', /decision.thresholdPercent: must be T/],
  ['thresholdPercent = 60', 'thresholdPercent = 0.6', /from 1 to 100/],
  ['[30, 15, 5]', '[5, 15]', /no larger than the one before/],
  ['[30, 15, 5]', '["ten"]', /not an amount/],
  ['"7d"', '2030-02-01T18:00:00', /window.closes: must be a time with its zone/],
  ['"7d"', '2029-02-01T18:00:00Z', /window.closes: has passed/],
  ['"7d"', '"400d"', /within 365 days/],
  ['"24h"', '24', /window.corrections: must be a length/],
  ['maxWords = 300', 'maxWords = ', /Line \d+/],
])('%s as %j is refused', async (from, to, problem) => {
  await expect(check(example.replace(from, to))).rejects.toThrow(problem)
})
