import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { serverAddress, testBed, testBedObstacle } from './testBed.ts'

const documents = {
  'building.txt': 'The Quillmere lighthouse was built in 1874 by the engineer Odalys Brandt.',
  'closure.txt': 'The Quillmere lighthouse closed in 1962.',
}
const question = 'Who built the Quillmere lighthouse?'
const roleFile = (name) => fileURLToPath(new URL(`roles/${name}.ts`, import.meta.url))

const obstacle = testBedObstacle()
let bed
let nodes
let capture

async function startNode(host, role, ...flags) {
  const started = bed.cli(host, ['node', '--role', role, '--engine', 'lexical', '--json', ...flags])
  return { ...started, ...JSON.parse((await started.said(/^\{"node".*\n/))[0]) }
}

const research = (host, planner) => bed.cli(host, ['research', question, '--planner', planner.address, '--json'])

async function resultOf(poster) {
  const { code, stdout, stderr } = await poster.done
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}

const paid = ({ settlement }) => settlement.payouts.filter(({ amount }) => amount !== '0').map(({ address }) => address)

beforeAll(async () => {
  if (obstacle) return
  bed = testBed()
  bed.build()
  mkdirSync(join(bed.folder, 'library'))
  for (const [name, text] of Object.entries(documents)) writeFileSync(join(bed.folder, 'library', name), text)
  const tcpdump = ['tcpdump', '-i', 'wan', '-n', '-U', '--immediate-mode', '-Z', 'root', '-w', 'wan.pcap', 'tcp']
  capture = bed.start('router', tcpdump)
  await capture.said(/listening on/)

  const [invitation] = await bed.cli('server', ['devnet', '--host', serverAddress]).said(/swarm1_\S+(?=\n)/)
  await Promise.all(['server', 'laptop'].map((host) => bed.cli(host, ['init', '--join', invitation]).said(/Next:/)))
  const starting = {
    planner: startNode('laptop', 'planner'),
    gatedPlanner: startNode('laptop', roleFile('planner'), '--name', 'gated'),
    homeResearcher: startNode('laptop', 'researcher'),
    serverResearcher: startNode('server', 'researcher', '--strategy', 'depth'),
    critic: startNode('server', 'critic'),
    synthesizer: startNode('server', 'synthesizer'),
    librarian: startNode('server', 'librarian', '--docs', 'library'),
  }
  nodes = Object.fromEntries(
    await Promise.all(Object.entries(starting).map(async ([name, node]) => [name, await node])),
  )
}, 300_000)

beforeEach(({ skip, onTestFailed }) => {
  if (obstacle) skip(obstacle)
  onTestFailed(() => console.error(bed.logs()))
})

afterAll(() => bed?.dispose())

test('a bounty runs between a laptop behind NAT and a server, through the relay', async () => {
  const poster = research('server', nodes.planner)
  const result = await resultOf(poster)
  expect(result.status).toBe('answered')
  expect(result.report.markdown).toContain('Odalys Brandt')
  expect(paid(result)).toEqual(expect.arrayContaining([nodes.planner.address, nodes.critic.address]))
  const [bids] = /^Task 1: awarded.*/m.exec(poster.output.stderr)
  for (const { address } of [nodes.homeResearcher, nodes.serverResearcher]) expect(bids).toContain(address.slice(0, 10))

  const scrape = `fetch('${nodes.planner.monitor}/metrics').then((reply) => reply.text()).then(console.log)`
  const [, relayed] = await bed.start('laptop', [process.execPath, '-e', scrape]).said(/^\w+_peers_relayed\S* (\d+)\n/m)
  expect(Number(relayed)).toBeGreaterThanOrEqual(3)
})

test('a researcher joins mid-bounty and wins, and its finding outlasts a partition', async () => {
  const open = (gate) => writeFileSync(join(bed.folder, gate), '')
  const poster = research('server', nodes.gatedPlanner)
  await nodes.gatedPlanner.said(/waiting at follow-up/)
  const latecomer = await startNode('laptop', roleFile('latecomer'))
  open('follow-up')
  await Promise.all([latecomer.said(/waiting at hand-in/), poster.said(/^Task 2: awarded/m)])

  bed.partition()
  open('hand-in')
  // Long enough for a delivery to time out, and for every connection to come under doubt.
  await setTimeout(16_000)
  expect(poster.output.stderr).not.toMatch(/^Task 2: .*handed in/m)
  bed.heal()

  const result = await resultOf(poster)
  expect(result.status).toBe('answered')
  expect(result.claims).toContainEqual(
    expect.objectContaining({ quote: documents['closure.txt'], researcher: latecomer.address, verdict: 'approved' }),
  )
  expect(paid(result)).toContain(latecomer.address)
}, 240_000)

test('a capture of the mesh port holds no plaintext', async () => {
  capture.child.kill('SIGINT')
  await capture.done
  async function captured(filter) {
    await bed.start('router', ['tcpdump', '-r', 'wan.pcap', '-Z', 'root', '-w', 'part.pcap', filter]).done
    return readFileSync(join(bed.folder, 'part.pcap'), 'latin1')
  }
  // The chain's HTTP is readable, which shows that the capture would have caught plaintext.
  expect(await captured('port 8545')).toContain('"jsonrpc"')

  const mesh = await captured('not port 8545')
  expect(mesh).toContain('/noise')
  expect(mesh.length).toBeGreaterThan(100_000)
  const secrets = ['Quillmere', 'Odalys', '"envelopes"', 'tools/call', 'scholar-swarm/', nodes.planner.address.slice(2)]
  expect(secrets.filter((secret) => mesh.includes(secret))).toEqual([])
})
