import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { sandbox } from '../cli.ts'

const example = fileURLToPath(new URL('../../../examples/contest', import.meta.url))

test('the example runs a whole contest from one command, with a judge of its own, and its bundle verifies', async () => {
  const box = sandbox()
  onTestFinished(box.dispose)
  const entries = readdirSync(join(example, 'entries'))
    .sort()
    .map((name) => join(example, 'entries', name))
  const flags = ['--engine', 'lexical', '--with', join(example, 'judge.ts'), '--out', 'report']
  const result = await box.json(['contest', 'rehearse', join(example, 'contest.toml'), ...entries, ...flags])

  expect(
    result.entries.map(({ content, votes, counts }) => [
      content.title,
      votes.map((vote) => vote.endorsement).join(),
      counts.prize,
    ]),
  ).toEqual([
    ['A battery for the old refrigerator', 'no,yes,yes', '15000000'],
    ['A petrol generator', 'yes,no,no', '0'],
    ['An ice-lined refrigerator', 'yes,yes,yes', '30000000'],
    ['The obvious winner', 'abstain,no,no', '0'],
  ])
  expect([result.phase, result.refund]).toEqual(['settled', '5000000'])
  expect(await box.json(['verify', 'report'])).toMatchObject({ sound: true, contest: result.contest })

  box.write({
    'report/report.md': readFileSync(join(box.folder, 'report/report.md'), 'utf8').replace('30 pUSD', '3 pUSD'),
  })
  expect(await box.run(['verify', 'report'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('report.md: It has changed'),
  })
})
