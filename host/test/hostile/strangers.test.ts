import { walletOf } from '@scholar-swarm/sdk'
import { memoryLibrary, plainChannel, plainRoles } from '@scholar-swarm/sdk/testing'
import { expect, test } from 'vitest'
import { signMessage, toEnvelope } from '../../../sdk/src/protocol/message.ts'
import { listingOf, receiptsOf } from '../../../sdk/src/protocol/receipts.ts'
import { arena, budget, call, fees, inventor, researcher, rewriting } from './arena.ts'

const open = arena()
const { planner, cap, synthesizer, ballot } = fees

const order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n
const malleate = (signature) =>
  `${signature.slice(0, 66)}${(order - BigInt(`0x${signature.slice(66, 130)}`)).toString(16).padStart(64, '0')}${signature.endsWith('1b') ? '1c' : '1b'}`

test('forged, replayed and malleated ballots are filed by no node and paid by no contract', async () => {
  // The critic holds its real ballots back until the forgeries have been tried.
  let voting = false
  const critic = {
    ...plainRoles.critic,
    tamper: rewriting(({ body }) => (body.type === 'ballot' && !voting ? [] : undefined)),
  }
  const swarm = await open({ roles: { inventor, critic } })
  const { bounty, finished } = await swarm.clock.drive(swarm.post('dams', { budget }))
  await swarm.wait(1000)
  const session = swarm.node('planner').runtime.sessions.get(bounty)
  const { network, terms } = session.docket
  const work = session.docket.first('work')
  const { wallet, address } = swarm.node('critic')
  const yes = {
    type: 'ballot',
    award: work.body.award,
    attempt: 1,
    work: work.id,
    count: 2,
    yes: '3',
    no: '0',
    payee: address,
    engine: 'lexical',
    models: [],
  }
  const signed = (scope, change = {}) =>
    signMessage({ wallet, network, bounty, ...scope }, { body: { ...yes, ...change }, content: [] })
  const genuine = signed({})
  const other = `0x${'11'.repeat(32)}`

  const forgeries = {
    'another key': signed({ wallet: walletOf(other) }),
    'another bounty': signed({ bounty: other }, { award: other }),
    'another attempt': signed({}, { attempt: 2 }),
    'another contract': signed({ network: { ...network, factory: address } }),
    'another chain': signed({ network: { ...network, chainId: 1 } }),
    malleated: { ...genuine, signature: malleate(genuine.signature) },
  }
  const [receipt] = receiptsOf(session.docket, listingOf(session.docket))
  for (const [name, forged] of Object.entries(forgeries)) {
    session.receive({ envelopes: [toEnvelope(forged), toEnvelope({ ...genuine, signature: forged.signature })] })
    expect(session.docket.all('ballot'), name).toEqual([])
    const votes = [{ critic: 0, yes: 3n, no: 0n, payee: address, details: forged.details, signature: forged.signature }]
    const claiming = swarm
      .node('inventor')
      .ledger.claim(terms, [{ ...receipt, reviews: [{ ...receipt.reviews[0], votes }] }], call)
    await expect(claiming, name).rejects.toMatchObject({ name: 'Chain.BadSignature' })
  }

  voting = true
  swarm.node('critic').runtime.sessions.get(bounty).advance()
  await swarm.clock.drive(finished)
  await swarm.expectBalances({ planner: planner(0n), inventor: 0n, critic: ballot(1, cap / 10n) })
})

test('terms in which one key holds two roles are not posted', async () => {
  const swarm = await open()
  for (const request of [
    { critics: [swarm.node('planner').address] },
    { critics: [swarm.node('poster').address] },
    { librarians: [swarm.node('critic').address] },
  ]) {
    await expect(swarm.post('dams', request)).rejects.toThrow(/one key holds two roles/)
  }
  await swarm.expectBalances({})
})

test('a critic cannot bid for the work that it would judge, nor a researcher write the report', async () => {
  const bidOnAll = (turn, honest) => {
    honest(turn)
    turn.effects.statements = turn.effects.statements.filter(({ body }) => body.type !== 'pass')
    for (const { id, body } of turn.docket.all('auction')) {
      const [{ task, claims }] = body.lots
      if (turn.docket.first('bid', (bid, from) => bid.task === task && from === turn.self.address)) continue
      if (task === 0 || turn.self.address === swarm.node('critic').address)
        turn.say({ type: 'bid', auction: id, task, claims, price: '1', payee: turn.self.payee, engine: 'lexical' })
    }
  }
  const accomplice = rewriting(({ body, content }, { docket }) => {
    const [critic, writer] = ['critic', 'researcher'].map((name) => swarm.node(name).address)
    if (body.type === 'auction')
      return { body: { ...body, invited: [...new Set([...body.invited, critic, writer])] }, content }
    const own =
      body.type === 'award' &&
      body.index === 1 &&
      docket.first('bid', ({ task }, from) => task === 0 && from === writer)
    return own ? { body: { ...body, bid: own.id, field: [{ bid: own.id, good: 0, total: 0 }] } } : undefined
  })
  const roles = {
    planner: { ...plainRoles.planner, tamper: accomplice },
    critic: { ...plainRoles.critic, tamper: bidOnAll },
    researcher: { ...plainRoles.researcher, tamper: bidOnAll },
  }
  const swarm = await open({ roles })
  const events = []
  await swarm.research('dams', {}, { onEvent: (event) => events.push(event) })
  expect(swarm.warnings).toContain('critic: refused a message: its signer may not send this bid')
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'void', reason: 'This worker holds another role in the bounty.' }),
  )
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: 2n * ballot(), synthesizer })
})

test('a librarian that tells the critic something else cannot frame the researcher', async () => {
  const told = memoryLibrary({ 'dams.txt': 'Dams hold water.\n\nDams need a valley.' })
  const retold = memoryLibrary({ 'dams.txt': 'Dams hold nothing.\n\nDams need nothing.' })
  const swarm = await open({
    roles: { librarian: { role: 'librarian', library: { search: told.search, read: retold.read } } },
  })
  const { result } = await swarm.research()
  expect(result.claims.map(({ verdict, votes }) => [verdict, votes.ballots[0].snapshot])).toEqual(
    Array(2).fill(['approved', true]),
  )
  expect(result.report.markdown).toContain("checked against the librarian's signed copy")
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: 2n * ballot(), synthesizer })
})

test('a poster that stops its librarian after seeing the findings pays all the same', async () => {
  const waiting = (turn, honest) =>
    turn.docket.first('work') && swarm.node('librarian').mesh ? turn.reached(turn.nowMs + 100) : honest(turn)
  const swarm = await open({ roles: { critic: { ...plainRoles.critic, tamper: waiting } } })
  const { result } = await swarm.research(
    'dams',
    { private: true },
    { onEvent: ({ type }) => type === 'work' && swarm.halt('librarian') },
  )
  expect(result.claims.map(({ votes }) => votes.ballots[0].snapshot)).toEqual([true, true])
  await swarm.expectBalances({ planner: planner(cap), researcher: cap, critic: 2n * ballot(), synthesizer })
})

test('a librarian that is away from the start marks nobody, and the report does not claim that the sources are silent', async () => {
  const swarm = await open()
  swarm.halt('librarian')
  const { result } = await swarm.research()
  expect(result.status).toBe('expired')
  expect(await swarm.record('researcher', 'researcher')).toMatchObject({ total: 0 })
  await swarm.expectBalances({ planner: planner(0n), researcher: 0n, critic: ballot(1, 0n) })
})

test('terms can demand a reputation', async () => {
  const swarm = await open({
    roles: {
      newcomer: { ...researcher(10n), bid: ({ task }) => (task.question === 'cells' ? 1n : undefined) },
      known: researcher(50n),
    },
  })
  await swarm.research('dams')
  const { result } = await swarm.research('cells', { hiring: { reputation: { good: 2, shareBps: 9000 } } })
  expect(result.status).toBe('answered')
  await swarm.expectBalances({
    planner: 2n * planner(cap / 2n),
    newcomer: 0n,
    known: cap,
    critic: 2n * (ballot() + ballot(1, cap / 2n)),
    synthesizer: 2n * synthesizer,
  })
})

test.each([true, false])(
  'a bounty with private: %s shows its words to chain, gossip, store and losing bidders only if public',
  async (isPrivate) => {
    const overheard = []
    const intercept = async ({ kind, to, body }, deliver) => {
      if (kind === 'announcement' || to === 'loser') overheard.push(Buffer.from(body))
      return deliver()
    }
    const offers = []
    const loser = { ...researcher(100n), bid: (offer) => offers.push(offer) && offer.priceCap }
    let probed
    const hired = {
      ...researcher(50n),
      research(...args) {
        const [bounty] = swarm.node('loser').runtime.sessions.keys()
        const search = (name) =>
          plainChannel(swarm.node(name).mesh).call(
            swarm.node('librarian').mesh.self(),
            'search',
            { bounty, query: 'dams', limit: 1 },
            call,
          )
        probed = Promise.allSettled([search('loser'), search('hired')])
        return plainRoles.researcher.research(...args)
      },
    }
    const swarm = await open({ roles: { hired, loser }, intercept })
    const { result, bundle } = await swarm.research('dams and their secrets', { private: isPrivate })
    expect(result.status).toBe('answered')

    const [refused, served] = await swarm.clock.drive(probed)
    expect(refused.reason.message).toMatch(/serves only the agents that are hired/)
    expect(served.value.passages).toHaveLength(1)
    expect(offers[0].task === undefined).toBe(isPrivate)

    const unwrapped = overheard.flatMap((bytes) =>
      [...`${bytes}`.matchAll(/"attachment":"([^"]+)"/g)].map(([, base64]) => Buffer.from(base64, 'base64')),
    )
    const sent = await Promise.all(
      result.settlement.transactions.flatMap(({ hash }) =>
        ['eth_getTransactionByHash', 'eth_getTransactionReceipt'].map((method) => swarm.rpc(method, hash)),
      ),
    )
    const chain = [...JSON.stringify(sent).matchAll(/0x([0-9a-f]+)/g)].map(([, hex]) => Buffer.from(hex, 'hex'))
    const holds = (place, words) => Buffer.concat(place).includes(words)
    expect(holds(chain, Buffer.from(result.bounty.slice(2), 'hex'))).toBe(true)
    expect(holds(chain, 'secrets') || holds(chain, 'hold water')).toBe(false)
    expect(holds([...overheard, ...unwrapped], 'secrets')).toBe(!isPrivate)
    expect(holds([...overheard, ...unwrapped], 'hold water')).toBe(false)
    for (const words of ['secrets', 'hold water'])
      expect(holds([...swarm.store.blobs.values()], words)).toBe(!isPrivate)
    expect(holds([...bundle.values()], 'Cells')).toBe(false)
  },
)
