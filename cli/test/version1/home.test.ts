// fixtures/v1 was made by the first release, and must open in every later one. Never make it again, or edit it.
// Its home has a report, an ask, a contest, a gateway's bounty and an interrupted bounty. Its keys hold only play money.
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { unzipSync } from 'fflate'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { chromiumPath, launchChromium } from '../../../gateway/test/chromium.ts'
import { sandbox } from '../cli.ts'
import { filesHolding } from '../filesHolding.ts'

const fixture = join(import.meta.dirname, '../fixtures/v1')
const resultOf = (bundle) => JSON.parse(readFileSync(join(fixture, bundle, 'result.json'), 'utf8'))

const box = sandbox(unzipSync(readFileSync(join(fixture, 'home.zip'))))
cpSync(join(fixture, 'docs'), join(box.folder, 'docs'), { recursive: true })
// An interrupted command remembers the folder that it was run in.
for (const path of globSync(join(box.home, 'embedded/seats/0/runs/*/setup.json')))
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), cwd: box.folder }))
// A gateway that was started later also listed the reports of other commands, in records that name no `bounty`.
const listed = new DatabaseSync(join(box.home, 'gateway/embedded/serve/records.sqlite'))
const { bounty: id, question, status } = resultOf('report')
const shown = {
  id,
  question,
  status,
  postedAtMs: 0,
  critics: 1,
  budget: '50000000',
  documents: [],
  search: [],
  names: {},
}
const adopted = JSON.stringify({ key: id, shown, capped: false, outcome: { agents: [], payouts: [] } })
listed.prepare('INSERT OR REPLACE INTO records (key, json) VALUES (?, ?)').run(id, adopted)
listed.close()
afterAll(box.dispose)

test.each(['report', 'ask', 'contest'])("the %s's bundle is sound, by the home's chain too", async (bundle) => {
  const { sound, checked } = await box.json(['verify', join(fixture, bundle)])
  expect(sound).toBe(true)
  expect(checked.join()).toContain('The chain shows')
})

test('the keystore unlocks, and gives the wallets that it gave', async () => {
  expect((await box.json(['init'])).wallets.researcher).toBe('0x1108c1135b3a324db4ce9db2d05fcdbc73436009')
})

test('its report, its answer and its contest read as they were written', async () => {
  const [report, ask, contest] = ['report', 'ask', 'contest'].map(resultOf)
  expect(await box.json(['bounties', 'show', report.bounty])).toEqual({
    ...report,
    version: 2,
    report: { ...report.report, answer: null },
  })
  expect((await box.json(['asks'])).asks).toMatchObject([{ ...ask.ask, answer: '1250' }])
  expect((await box.run(['bounties', 'show', report.bounty])).stdout).toContain(report.report.markdown)
  expect(await box.json(['contest', 'show', contest.contest])).toEqual({ ...contest, markdown: expect.any(String) })
})

test('its interrupted bounty is picked up from the journal, and refunded', async () => {
  const { bounties } = await box.json(['bounties'])
  expect(bounties.map(({ status }) => status)).toEqual(['answered', 'answered', 'answered', 'unfinished'])
  const { stdout } = await box.run(['bounties', 'follow', bounties[3].bounty, '--json'])
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'expired',
    question: 'How long is the Harrow bridge?',
    settlement: { state: 'closed', refund: '50000000' },
  })
})

let serving
/** One gateway serves the tests below. */
function gateway() {
  serving ??= box.start(['serve', '--port', '0', '--docs', 'docs', '--engine', 'lexical', '--json']).said(/^\{.*\}$/m)
  return serving.then(([line]) => JSON.parse(line))
}

test('its gateway has its timelines, and its agents take a new bounty with the reputation that they had', async () => {
  const { url, token } = await gateway()
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const call = (path, body?) => fetch(`${url}/v1${path}`, { method: body ? 'POST' : 'GET', headers, body })
  const events = async (id) => (await call(`/bounties/${id}/events`)).text()

  const { items } = await (await call('/bounties')).json()
  expect(await events(items.find(({ question }) => question.startsWith('Who designed')).id)).toContain('"verdict"')
  const posted = await (await call('/bounties', JSON.stringify({ question: resultOf('report').question }))).json()
  const timeline = await events(posted.id)
  expect(timeline).toContain('"status":"answered"')
  expect(timeline).toMatch(/"good":[1-9]/)
})

test('the web app shows its report and its answer', async (context) => {
  if (!chromiumPath) context.skip('There is no chromium on PATH.')
  const { url, token } = await gateway()
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  page.setDefaultTimeout(100_000)
  await page.goto(url)
  await page.getByLabel('Link or token').fill(token)
  await page.keyboard.press('Enter')
  await page.getByLabel('Link or token').waitFor({ state: 'detached' })

  for (const { bounty, report, ask } of ['report', 'ask'].map(resultOf)) {
    await page.goto(`${url}/bounties/${bounty}?view=report`)
    await page.getByText(report.sentences[0].text).first().waitFor()
    expect(await page.locator('main').textContent()).toContain(ask?.display ?? report.sentences.at(-1).text)
  }
})

test('once its bounties are forgotten, no byte of them is left', async () => {
  const { url, token } = await gateway()
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const { items } = await (await fetch(`${url}/v1/bounties`, { headers })).json()
  for (const { id } of items) await fetch(`${url}/v1/bounties/${id}/forget`, { method: 'POST', headers, body: '{}' })
  expect(filesHolding(box.home, ['Harrow', 'surveyor'])).toEqual([])
})
