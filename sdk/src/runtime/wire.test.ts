import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { encodeJson, protocolVersion } from '../protocol/fields.ts'
import { signMessage, toEnvelope } from '../protocol/message.ts'
import { memoryNetwork } from '../testing/memoryMesh.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'
import { deliver, send, serve } from './wire.ts'

const call = { signal: new AbortController().signal }
const overheard = []
let swarm
let open

beforeAll(async () => {
  const intercept = (transit, pass) => overheard.push(transit) && pass()
  // A synthesizer that never delivers keeps the bounty open, with every earlier kind of message in its docket.
  const synthesizer = { ...plainRoles.synthesizer, write: () => new Promise(() => {}) }
  swarm = await testSwarm({ roles: { synthesizer }, documents: { dams: 'Dams hold water.' }, intercept, patienceMs: 0 })
  const { bounty } = await swarm.clock.drive(swarm.post('dams'))
  await swarm.clock.drive(new Promise((resolve) => swarm.clock.after(1000, resolve)))
  open = swarm.node('critic').runtime.sessions.get(bounty).docket
})
afterAll(() => swarm.stop())

const ask = async (service, body, to = 'critic') =>
  JSON.parse(
    new TextDecoder().decode(
      await swarm.node('researcher').mesh.request(swarm.node(to).mesh.self(), service, body, call),
    ),
  )

function pathsIn(value, path = []) {
  const children = value && typeof value === 'object' ? Object.entries(value) : []
  return [path, ...children.flatMap(([key, child]) => pathsIn(child, [...path, key]))]
}

test('arbitrary bytes and JSON are refused', async () => {
  const bodies = fc.oneof(
    fc.uint8Array(),
    fc.jsonValue().map(encodeJson),
    fc.jsonValue().map((payload) => encodeJson({ version: protocolVersion, payload })),
  )
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('hello', 'deliver'),
      bodies,
      async (service, body) => 'refusal' in (await ask(service, body)),
    ),
  )
})

test('a real packet with any one value changed, or made huge, is answered and files nothing', async () => {
  const packets = overheard
    .filter(({ to, service }) => to === 'planner' && service === 'deliver')
    .map(({ body }) => new TextDecoder().decode(body))
  const planner = swarm.node('planner').runtime.sessions.get(open.bounty).docket
  const before = planner.messages().length
  const values = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom(
      '9'.repeat(100_000),
      '\ud800',
      -1,
      2 ** 53,
      Array(5000).fill(0),
      `0x${'ff'.repeat(65)}`,
      `0x${'00'.repeat(32)}`,
    ),
  )
  const property = fc.asyncProperty(fc.constantFrom(...packets), fc.nat(), values, async (json, choice, value) => {
    const frame = JSON.parse(json)
    const paths = pathsIn(frame).slice(1)
    const path = paths[choice % paths.length]
    path.slice(0, -1).reduce((parent, key) => parent[key], frame)[path.at(-1)] = value
    // Without its signature to know it by, a message must be checked in full.
    for (const envelope of Array.isArray(frame.payload?.envelopes) ? frame.payload.envelopes : []) {
      if (typeof envelope?.signature === 'string') envelope.signature = envelope.signature.replace(/^0x..../, '0x1234')
    }
    const reply = await ask('deliver', encodeJson(frame), 'planner')
    return ('refusal' in reply || 'payload' in reply) && planner.messages().length === before
  })
  await fc.assert(property, { numRuns: 500 })
})

test('a message whose attachment is not the one that it names is dropped', async () => {
  const { wallet } = swarm.node('librarian')
  const notice = signMessage(
    { wallet, network: open.network, bounty: open.bounty },
    { body: { type: 'notice' }, content: 'real' },
  )
  const deliverAs = (attachment) =>
    ask(
      'deliver',
      encodeJson({
        version: protocolVersion,
        payload: { bounty: open.bounty, cards: [], envelopes: [{ ...toEnvelope(notice), attachment }] },
      }),
    )
  for (const attachment of [undefined, '', btoa('fake'), `${notice.attachment}    `]) await deliverAs(attachment)
  expect(open.all('notice')).toHaveLength(0)
  await deliverAs(notice.attachment)
  expect(open.all('notice')).toHaveLength(1)
})

test('terms that the chain does not show as funded are refused', async () => {
  const { artifact: _, ...body } = open.posting.body
  const unfunded = signMessage(
    { wallet: swarm.node('poster').wallet, network: open.network },
    { body: { ...body, reviewPlan: true }, content: {} },
  )
  const reply = await ask(
    'deliver',
    encodeJson({
      version: protocolVersion,
      payload: { bounty: unfunded.bounty, cards: [], envelopes: [toEnvelope(unfunded)] },
    }),
  )
  expect(reply.refusal).toBe('The chain does not show the bounty as funded.')
})

test('a peer on another protocol version is told so, and its refusal reaches the caller', async () => {
  const refusal =
    'The peer speaks protocol version 2, and was spoken to in version 1. Upgrade Scholar Swarm on the node with the lower one.'
  expect(await ask('deliver', encodeJson({ version: 1, payload: {} }))).toEqual({ version: protocolVersion, refusal })

  const network = memoryNetwork({
    intercept: (transit, pass) => Object.assign(transit, { body: encodeJson({ version: 1 }) }) && pass(),
  })
  const newer = network.join('newer')
  serve(newer, deliver, async () => ({ missing: [] }))
  await expect(send(network.join('older'), newer.self(), deliver, {}, call.signal)).rejects.toThrow(refusal)
})
