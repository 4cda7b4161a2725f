// The terminal, HTTP and `openSwarm` in one home, side by side. The tests run in order, and build on each other.
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { openSwarm } from '../../bin/index.js'
import { filesHolding } from '../../cli/test/filesHolding.ts'
import { libraryTests } from './libraries.ts'
import { gatewayNode } from './node.ts'

const node = gatewayNode()
const { box } = node
beforeAll(node.start)
afterAll(box.dispose)

const swarmFlags = ['--docs', 'docs', '--engine', 'lexical', '--with', 'careless.ts']
const question = 'When was the Eastwick mill built?'
const typesOf = (timeline) => timeline.map(({ event }) => event.type)
const capLeft = async () => (await node.call('/swarm')).cap.left

test('an ask beside serve gets the answer that serve paid for, and serve gets the one that the ask paid for', async () => {
  const [first, second] = ['Was the Eastwick mill built in 1842?', 'Was the Eastwick mill built in 1850?']
  const overHttp = (asked) => node.call('/asks', { question: asked, format: { type: 'bool' } })
  const inTerminal = (asked) => box.json(['ask', asked, '--type', 'bool', ...swarmFlags])

  const { bounty } = await overHttp(first)
  await node.events(bounty.id)
  expect(await inTerminal(first)).toMatchObject({ reused: true, answer: true, bounty: bounty.id })

  const paid = await inTerminal(second)
  expect(paid).toMatchObject({ reused: false, status: 'attested' })
  expect(await overHttp(second)).toMatchObject({ reused: true, answer: { bounty: paid.bounty } })
  expect((await box.json(['bounties'])).bounties).toHaveLength(2)
})

test("a program's bounty has its timeline in the gateway, and the rating that the terminal gave it", async () => {
  const left = await capLeft()
  box.write({ 'empty.pdf': '' })
  const swarm = await openSwarm({
    home: box.home,
    docs: ['docs', 'empty.pdf'].map((each) => join(box.folder, each)),
    engine: 'lexical',
  })
  onTestFinished(swarm.close)
  expect(swarm.unread).toMatchObject([{ subject: 'empty.pdf', message: expect.stringContaining('It is empty') }])
  const { id, events } = await swarm.post(question)
  const [told, timeline] = await Promise.all([Array.fromAsync(events), node.events(id)])
  expect(typesOf(timeline)).toEqual([...told.map(({ type }) => type), 'ended'])

  await box.run(['bounties', 'rate', id, '4'])
  expect(await node.call(`/bounties/${id}`)).toMatchObject({ question, status: 'answered', rating: 4 })
  expect(await capLeft()).toBe(left)
  const followUp = await node.call('/bounties', { question: 'Who built it?', followUpOf: id })
  expect(followUp.error.message).toContain('not uploaded to this gateway')

  await expect(swarm.stop(id)).rejects.toThrow('has ended already')
  await expect(swarm.forget('')).rejects.toThrow("is not a bounty's id")
  expect(await swarm.forget(id)).toMatchObject({
    bounty: id,
    removed: expect.arrayContaining([expect.stringContaining('index')]),
  })
})

test('the terminal watches a bounty that serve is running', async () => {
  node.holdNext()
  const { id } = await node.call('/bounties', { question })
  const following = box.start(['bounties', 'follow', id, '--json'])
  await following.said(/awarded to careless/)
  expect((await box.json(['bounties'])).bounties.at(-1)).toMatchObject({ bounty: id, status: 'unfinished', question })
  node.release()
  expect(JSON.parse((await following.done).stdout)).toEqual(await node.call(`/bounties/${id}/result`))
})

test('the terminal stops a bounty that serve is running, and its bundle verifies', async () => {
  node.holdNext()
  const { id } = await node.call('/bounties', { question })
  await node.until(id, 'award')
  const stopping = box.start(['bounties', 'stop', id.slice(0, 10), '--json'])
  await stopping.said(/Stopped: no more is awarded/)
  expect(await node.call(`/bounties/${id}/stop`, {})).toMatchObject({ status: 'running', stopped: true })
  node.release()
  const { stopped, settlement } = JSON.parse((await stopping.done).stdout)
  expect([stopped, settlement.state]).toEqual([true, 'closed'])
  expect(settlement.payouts.map(({ role }) => role).sort()).toEqual(['critic', 'planner', 'researcher'])
  expect((await node.call(`/bounties/${id}/audit`)).sound).toBe(true)
})

test('neither an ask nor a bounty that has ended can be stopped', async () => {
  const { items } = await node.call('/bounties')
  const refusalOf = async ({ id }) => (await node.call(`/bounties/${id}/stop`, {})).error
  expect(await Promise.all([items.find(({ ask }) => ask), items[1]].map(refusalOf))).toMatchObject([
    { name: 'Gateway.NotStoppable', message: expect.stringContaining('An ask cannot be stopped') },
    { name: 'Gateway.NotStoppable', message: expect.stringContaining('has ended already') },
  ])
})

test("serve shows a command's bounty as running, as unfinished once the command is killed, and then as done", async () => {
  const command = box.start(['research', question, ...swarmFlags, '--review-plan'], { input: null })
  await command.said(/The plan:/)
  const [{ id, status }] = (await node.call('/bounties')).items
  expect(status).toBe('running')

  const watching = node.events(id)
  command.child.kill('SIGKILL')
  expect((await watching).at(-1).event).toEqual({ type: 'failed', reason: expect.stringContaining('bounties follow') })
  expect(await node.call(`/bounties/${id}`)).toMatchObject({ status: 'failed', unfinished: true })

  await box.json(['bounties', 'follow', id])
  const types = typesOf(await node.events(id))
  expect([types[0], types.includes('failed'), types.at(-1)]).toEqual(['posted', false, 'ended'])
})

test('the terminal and the gateway list the same bounties', async () => {
  const { items } = await node.call('/bounties')
  const { bounties } = await box.json(['bounties'])
  expect(bounties.filter(({ status }) => status !== 'forgotten')).toMatchObject(
    items.toReversed().map(({ id, status, question }) => ({ bounty: id, status, question })),
  )
})

test('while serve runs, HTTP forgets an upload, and no byte of it is left in the home', async () => {
  node.holdNext()
  const documents = [{ name: 'zanzibar.md', text: 'The Quillon canal opened in 1802. Its keeper is Xerxes Oddfellow.' }]
  const { id } = await node.call('/bounties', { question: 'When did the Quillon canal open?', documents })
  const forget = () => node.call(`/bounties/${id}/forget`, {})
  expect((await forget()).error.name).toBe('Gateway.NotFinished')
  node.release()
  await node.events(id)
  const secrets = ['Quillon', 'Oddfellow', 'zanzibar', (await box.run(['bounties', 'key', id])).stdout.trim()]
  expect(filesHolding(box.home, secrets).length).toBeGreaterThan(5)

  const left = await capLeft()
  expect((await forget()).removed).toContain('1 uploaded document.')
  expect(filesHolding(box.home, secrets)).toEqual([])
  expect(await capLeft()).toBe(left)
  expect((await node.call('/bounties')).items.map((each) => each.id)).not.toContain(id)
})

describe('libraries', () => libraryTests(node))

test('the terminal picks up what a stopped serve left, with the documents that were sent for it', async () => {
  node.holdNext()
  const documents = [{ name: 'ferry.md', text: 'The Harrow ferry first sailed in 1790.' }]
  const { id } = await node.call('/bounties', { question: 'When did the Harrow ferry first sail?', documents })
  await node.stop()
  node.release()
  expect((await box.json(['bounties', 'follow', id])).report.markdown).toContain('1790')
})
