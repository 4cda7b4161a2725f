// One devnet, and real processes in three homes. The tests run in order, and each builds on those before it.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { sandbox } from './cli.ts'
import { addressOf } from './scratchHome.ts'

const fact = 'The Orlin dam stores 41 million cubic metres of water.'
const question = 'How much water does the Orlin dam store?'
const payout = addressOf(7)
const settings = { 'home/config.toml': '[models]\nengine = "lexical"\n' }

/** It underbids everyone. It fails until it is mended, and then works only once it is let go. */
const ownRole = `
import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
export default {
  role: 'researcher',
  bid: () => 1000n,
  async research({ task }, { tools }) {
    if (!existsSync('mended')) throw new TypeError('the lamp is out')
    console.error('{"msg":"at work"}')
    while (!existsSync('go')) await sleep(20)
    const [{ source, index }] = await tools.search(task.question)
    return [{ text: ${JSON.stringify(fact)}, quote: ${JSON.stringify(fact)}, passage: { source: source.id, index } }]
  },
}`

const server = sandbox({ ...settings, 'library/dam.txt': `${fact} It was finished in 1962.` })
const laptop = sandbox({ ...settings, 'mine.ts': ownRole })
const poster = sandbox({ 'notes/mill.txt': 'The Tessel mill grinds 12 tonnes of rye a day.' })
const nodes = {}
let devnet
let network

async function ready(box, args) {
  const started = box.start([...args, '--json'])
  await started.said(/^\{"(node|invitation)".*\n/)
  return { ...started, ...JSON.parse(started.output.stdout) }
}

async function startNode(box, role, ...flags) {
  const node = await ready(box, ['node', '--role', role, '--metrics', '0', ...flags])
  nodes[node.node] = node
  return node
}

const rpc = async (method, ...params) =>
  (await fetch(network.rpcUrl, { method: 'POST', body: JSON.stringify({ id: 1, method, params }) })).json()

beforeAll(async () => {
  devnet = await ready(server, ['devnet', '--port', '0', '--mesh-port', '0'])
  network = devnet
  await Promise.all([
    server.json(['init', '--join', devnet.invitation]),
    laptop.json(['init', '--join', devnet.invitation, '--payout', payout]),
    poster.json(['init', '--join', devnet.invitation]),
  ])
})

afterAll(() => {
  for (const box of [poster, laptop, server]) box.dispose()
})

test("the devnet keeps anvil's powers to itself, and its well-known wallet is empty", async () => {
  expect(await rpc('anvil_setBalance', payout, '0x1')).toMatchObject({ error: { code: -32601 } })
  expect(await rpc('eth_getBalance', '0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266', 'latest')).toMatchObject({
    result: '0x0',
  })
  expect(network.rpcUrl).toMatch('//127.0.0.1:')
})

test('a poster is told which role the swarm lacks', async () => {
  await Promise.all([
    startNode(server, 'planner'),
    startNode(server, 'synthesizer'),
    startNode(server, 'librarian', '--docs', 'library'),
    startNode(laptop, 'researcher', '--listen', 'none'),
  ])
  const { code, stderr } = await poster.run(['research', question])
  expect(stderr).toMatch(/nothing has been escrowed.\n {2}No critic can be had.\n.*\n.*--role critic/)
  expect(code).toBe(2)
})

test('doctor finds the home ready, and a key is never run twice', async () => {
  await Promise.all([startNode(server, 'critic'), startNode(laptop, './mine.ts')])
  const [{ ready, checks }, twice] = await Promise.all([
    laptop.json(['doctor']),
    laptop.run(['node', '--role', 'researcher']),
  ])
  expect(ready).toBe(true)
  expect(checks.filter(({ status }) => status !== 'ok')).toEqual([])
  expect(checks.map(({ detail }) => detail).join()).toContain('2 researchers, 1 critic')
  expect(twice).toMatchObject({ code: 2, stderr: expect.stringContaining('running already') })
})

test('a budget beyond its funds is refused before escrow', async () => {
  const { code, stderr } = await poster.run(['research', question, '--budget', '5000'])
  expect(stderr).toContain('has 1000.00 pUSD, and the budget is 5000.00 pUSD')
  expect(code).toBe(2)
})

test("earnings shows the poster's wallet on request, which does not make it a node", async () => {
  expect((await poster.run(['earnings', '--node', 'poster'])).stdout).toMatch(
    /poster +0x\w{40}\n +wallet +1000.00 pUSD/,
  )
  expect((await poster.json(['earnings'])).nodes).toEqual([])
})

test("the poster's documents go to no agent that it has not chosen", async () => {
  const { code, stderr } = await poster.run(['research', 'How much rye is ground?', '--docs', 'notes', '--yes'])
  expect(stderr).toMatch(/nothing has been escrowed.*No critic that you trust.*scholar-swarm trust ADDRESS/s)
  expect(code).toBe(2)
  const strangers = stderr.match(/(?<= {2})0x\w{40}/g)
  expect(strangers).toHaveLength(5)
  expect(await poster.json(['trust', ...strangers])).toEqual({ trusted: strangers })
})

test("a node with no open port wins work on the poster's documents, and a role that throws shows why", async () => {
  const asked = ['research', 'How much rye does the Tessel mill grind?', '--docs', 'notes', '--out', 'bundle', '--json']
  const { code, stdout, stderr } = await poster.run(asked)
  expect(stderr).toMatch(/planner +0x\w{40} +no record yet.*the research waits.*Posted bounty/s)
  expect(code).toBe(0)
  const { status, claims, bounty } = JSON.parse(stdout)
  expect(status).toBe('answered')
  expect(claims[0].researcher).toBe(nodes.researcher.address)
  await nodes['researcher-mine'].said(/TypeError: the lamp is out.*mine\.ts:\d+/)
  expect((await poster.json(['verify', 'bundle'])).checked).toContain('The chain shows the same settlement.')
  expect((await poster.run(['bounties', 'readers', bounty.slice(0, 10)])).stdout).toMatch(
    new RegExp(`researcher ${nodes.researcher.address} read \\d+ characters of 1 source:\\n  mill.txt: .*1 passage\\n`),
  )
})

test('a node resumes after kill -9 and is paid before it drains, while the poster is away', async () => {
  laptop.write({ mended: '' })
  const { bounty } = await poster.json(['research', question, '--detach', '--planner', nodes.planner.address])
  const killed = nodes['researcher-mine']
  await killed.said(/at work/)
  killed.child.kill('SIGKILL')
  await killed.done

  const mine = await startNode(laptop, './mine.ts')
  await mine.said(/at work/)
  mine.child.kill('SIGTERM')
  await mine.said(/draining/)
  expect((await fetch(`${mine.monitor}/healthz`)).status).toBe(503)
  laptop.write({ go: '' })
  const { code, stderr } = await mine.done
  expect(stderr).toMatch(/"msg":"paid".*"msg":"stopped"/s)
  expect(code).toBe(0)

  const result = await poster.json(['bounties', 'follow', bounty.slice(0, 10)])
  expect(result.report.markdown).toContain('41 million')
  expect(result.claims[0].researcher).toBe(mine.address)
  expect((await poster.json(['bounties'])).bounties.map(({ status }) => status)).toEqual(['answered', 'answered'])
})

test('earnings shows what was paid where, and why a bid lost', async () => {
  const [researcher] = (await laptop.json(['earnings', '--node', 'researcher'])).nodes
  expect(researcher).toMatchObject({ payout, balance: '0', paidBounties: 1 })
  expect(researcher.reputation.good).toBeGreaterThan(0)
  expect(researcher.bids.find(({ outcome }) => outcome === 'lost').why).toMatch(/won at 0\.01\d+, a lower price/)

  const [{ balance }] = (await server.json(['earnings', '--node', 'planner'])).nodes
  expect(BigInt(balance)).toBeGreaterThan(0n)
  const { withdrawals } = await server.json(['earnings', 'withdraw', '--node', 'planner', '--to', payout])
  expect(withdrawals).toEqual([{ node: 'planner', to: payout, amount: balance }])
})

test("a critic's node judges a contest that another home has entered and left", async () => {
  const example = readFileSync(new URL('../../examples/contest/contest.toml', import.meta.url), 'utf8')
  const conditions = example.replace(/(maxEntries|judges|quorum) = \d+/g, '$1 = 1').replace('"24h"', '"1s"')
  poster.write({ 'contest.toml': conditions })
  laptop.write({ 'ice.txt': 'In an outage, ice keeps the vaccines cold for 90 hours. The equipment costs $800.' })
  const { contest } = await poster.json(['contest', 'activate', 'contest.toml'])
  const { entrant } = await laptop.json(['contest', 'enter', 'ice.txt'])
  const { entries, panel, refund } = await poster.json(['contest', 'follow', contest.slice(0, 10), '--out', 'results'])
  expect(entries).toMatchObject([{ entrant, content: { title: 'ice.txt' }, counts: { prize: '30000000' } }])
  expect([panel[0].judge, refund]).toEqual([nodes.critic.address, '20000000'])
  expect((await poster.json(['verify', 'results'])).checked.at(-1)).toContain('The chain shows the same')
})

test('a node is healthy, registered and measured, and logs no question or source', async () => {
  const { monitor, said } = nodes.planner
  await said(/registered in ERC-8004.*"money":"0\.\d+ pUSD","msg":"paid".*"paid"/s)
  expect(await (await fetch(`${monitor}/healthz`)).json()).toEqual({ healthy: true, problems: [] })
  expect(await (await fetch(`${monitor}/metrics`)).text()).toMatch(
    /scholar_swarm_earned_tokens_total\{node="planner"\} 0\.00\d+\n/,
  )
  for (const { output } of Object.values(nodes)) {
    expect(output.stderr).not.toMatch(/Orlin|Tessel|vaccine/i)
    for (const line of output.stderr.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('msg')
  }
})

test('a public ask pays its critic, and another home gets the answer for free', async () => {
  const asked = ['ask', 'Was the Orlin dam finished in 1970?', '--type', 'bool', '--critics', '1']
  const earned = async () => BigInt((await server.json(['earnings', '--node', 'critic'])).nodes[0].earned)
  const before = await earned()
  const { settlement, ...first } = await poster.json(asked)
  expect(first).toMatchObject({ status: 'attested', answer: false, reused: false })
  const fees = settlement.payouts.filter(({ address }) => address === nodes.critic.address)
  expect(fees.map(({ role }) => role)).toEqual(['critic', 'panel'])
  expect((await earned()) - before).toBe(fees.reduce((sum, { amount }) => sum + BigInt(amount), 0n))
  expect(await laptop.json(asked)).toMatchObject({ answer: false, reused: true, questionHash: first.questionHash })
  expect((await laptop.json(['asks', 'orlin'])).asks).toMatchObject([{ question: asked[1], display: 'No' }])
})

test('the devnet keeps its chain and its invitation across kill -9', async () => {
  for (const { child } of Object.values(nodes)) child.kill('SIGKILL')
  devnet.child.kill('SIGKILL')
  await devnet.done
  const { code, stdout } = await poster.run(['doctor'])
  expect(stdout).toMatch(/FAIL +chain +The chain at .* did not answer.*\n +Fix: /)
  expect(code).toBe(1)

  devnet = await ready(server, ['devnet'])
  expect(devnet.invitation).toBe(network.invitation)
  expect((await poster.json(['bounties'])).bounties).toHaveLength(3)
  devnet.child.kill('SIGTERM')
  expect((await devnet.done).code).toBe(0)
  expect(existsSync(join(server.home, 'devnet/chain/host.json'))).toBe(false)
})
