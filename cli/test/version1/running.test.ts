// A home that the first release left in the middle of three things: a bounty and an ask, each with approved work that
// nobody has been paid for, and a contest to which two of three judges have committed a ballot.
import { readFileSync } from 'node:fs'
import { unzipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { sandbox } from '../cli.ts'

const files = unzipSync(readFileSync(new URL('../fixtures/v1/running.zip', import.meta.url)))
const leftAtMs = Date.parse('2026-12-30T05:34:00Z')

/** The home, with every command's clock set to some minutes after it was left. Its deadlines were two hours away. */
function homeAfter(minutes) {
  const box = sandbox(files)
  onTestFinished(box.dispose)
  const clock = `const now = Date.now; Date.now = () => now() + ${leftAtMs + minutes * 60_000 - Date.now()}`
  const options = { env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(clock)}` } }
  return { run: (...args) => box.run(args, options), json: (...args) => box.json(args, options) }
}

test('its bounty and its ask are listed, with their budgets in escrow', async () => {
  const { bounties } = await homeAfter(1).json('bounties')
  expect(bounties).toMatchObject(Array(2).fill({ status: 'unfinished', escrowed: '50000000' }))
})

test('its contest finishes, with the ballots that were committed', async () => {
  const home = homeAfter(1)
  const result = await home.json('contest', 'follow', '0x98d4c819', '--engine', 'lexical', '--out', 'report')
  expect(result.phase).toBe('settled')
  expect(result.entries.map(({ counts }) => [counts.endorsement.yes, counts.endorsement.no, counts.prize])).toEqual([
    [3, 0, '30000000'],
    [0, 3, '0'],
  ])
  expect(await home.json('verify', 'report')).toMatchObject({ sound: true })
})
