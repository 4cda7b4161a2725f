import { entryNote, verifyContest } from '@scholar-swarm/sdk/contest'
import { expect, test } from 'vitest'
import { call, openArena, plan, thrifty, until } from './arena.ts'

const contest = await openArena()
const prizes = ({ entries }) => entries.map(({ counts }) => Number(counts.prize) / 1e6)
const doubts = ({ uncertain }) => uncertain.map(({ note }) => note).join('\n')
const faultsOf = async ({ bundle }) => (await verifyContest(bundle)).faults

test('an entry is made once, stays sealed until the close, and is handed over only to a majority that is online', async () => {
  const { id, draft, contests, panel, disks, start, enter, skip, record } = await contest()
  await start(0)
  await expect(enter('ada', plan(90))).rejects.toThrow(/Too few judges are online/)
  expect((await record()).entries).toEqual([])
  await start(1)
  expect((await contests.activate(draft, call)).isNew).toBe(false)

  await expect(enter('ada', plan(90, 'Very '.repeat(50)))).rejects.toThrow(/54 words, and the conditions allow 50/)
  expect((await enter('ada', plan(90))).entry).toBe(1)
  expect((await enter('ada', plan(90))).entry).toBe(1)
  await expect(enter('ada', plan(80))).rejects.toThrow(/never edited/)

  const { judges } = (await record()).terms
  const replies = await panel.shares(judges.slice(0, 2), id, call.signal)
  expect(replies.map(({ problem }) => problem)).toEqual(
    Array(2).fill('The entries are sealed until the window closes.'),
  )
  const [unlisted] = await panel.notify(judges.slice(0, 1), id, Buffer.from('junk'), call.signal)
  expect([unlisted.problem, disks[0].local.blobs.size]).toEqual(['The chain shows no such entry.', 1])
  expect(JSON.stringify(await contests.result(id, call))).not.toContain('£90')

  // A node's store forgets what is old.
  for (const { local } of disks) local.blobs.clear()
  await skip()
  await until(() => expect(disks[0].local.blobs.size).toBe(1))
  await expect(enter('bo', plan(70))).rejects.toThrow(/takes no entries now/)
  await until(async () => expect(await contests.entries(id, call)).toMatchObject([{ text: 'The repairs cost £90.' }]))
})

test('harm, a conflict, appeals and the reviewer all show, and a silent reviewer holds no money', async () => {
  const { id, contests, venue, start, enter, skip, follow } = await contest()
  const cy = contests.addresses({ as: 'cy' }).entrant
  await Promise.all([start(0), start(1), start(2, { conflict: (entrant) => entrant === cy && 'A cousin.' })])
  await enter('ada', plan(10, 'We will threaten any residents who object.'))
  await enter('bo', plan(20, '<script>alert(1)</script> | [x](y)'))
  await enter('cy', plan(30))
  await enter('di', plan(40))
  await skip()
  const provisional = await follow()
  const [harmful, , cousin] = provisional.result.entries
  expect([provisional.result.phase, prizes(provisional.result)]).toEqual(['corrections', [0, 30, 10, 0]])
  expect(harmful).toMatchObject({ eligibility: { label: 'panel', eligible: false }, counts: { harm: { marks: 3 } } })
  expect(JSON.stringify(provisional.result)).not.toContain('threaten')
  expect(cousin.counts).toMatchObject({ endorsement: { yes: 2, conflicts: 1 }, ranking: { points: 4, ballots: 2 } })
  expect(cousin.votes[2]).toMatchObject({ endorsement: 'conflict', ranking: 'conflict', reason: 'A cousin.' })

  const decide = (type, entry, reason) => contests.decide(id, { type, entry, reason, ...call })
  await expect(contests.appeal(id, { as: 'nobody', reason: 'Unfair.', ...call })).rejects.toThrow(/has no entry/)
  await contests.appeal(id, { as: 'di', entry: 2, reason: 'It is copied.', ...call })
  expect(prizes(await decide('disqualify', 2, 'It is copied indeed.'))).toEqual([0, 0, 30, 10])
  await contests.appeal(id, { as: 'bo', reason: 'I wrote the original.', ...call })
  await decide('reinstate', 2, 'So they did.')
  await contests.appeal(id, { as: 'ada', reason: 'It was a joke.', ...call })
  await skip()
  expect((await follow()).result.phase).toBe('appeals')
  await skip()
  const final = await follow()
  await expect(decide('reinstate', 1, 'Late.')).rejects.toMatchObject({ name: 'Chain.WrongPhase' })

  const { result, bundle } = final
  expect([result.phase, prizes(result), result.refund]).toEqual(['settled', [0, 30, 10, 0], '0'])
  expect(result.corrections.map(({ type, entry }) => `${type} ${entry}`).join()).toBe(
    'appeal 2,disqualify 2,appeal 2,reinstate 2,appeal 1',
  )
  expect(doubts(result)).toContain('has not answered an appeal')
  for (const label of ['Evidence', "Panel's answer", 'Computed', "Organizer's decision", 'Uncertain'])
    expect(result.markdown).toContain(`**${label}:**`)
  expect(Buffer.from(bundle.get('report.html')).toString()).toContain('&#60;script&#62;')
  const readChain = async () => ({ record: await venue.reader.record(id, call), token: venue.token })
  for (const made of [provisional, final]) expect((await verifyContest(made.bundle, readChain)).faults).toEqual([])
})

test('a judge that restarts between commit and reveal reveals the same ballot, and reads no entry twice', async () => {
  const { id, contests, disks, start, stop, enter, skip, follow, reaches, record } = await contest()
  let assessed = 0
  const judge = { assess: (...given) => ++assessed && thrifty.assess(...given) }
  const ledger = { reveal: () => new Promise(() => {}) }
  await Promise.all([start(0, { judge, ledger }), start(1), start(2)])
  await enter('ada', plan(20))
  await enter('bo', plan(10))
  await skip()
  const following = follow()
  await reaches('endorse-reveal')
  expect((await contests.result(id, call)).entries.map(({ counts, votes }) => [counts, votes])).toEqual(
    Array(2).fill([undefined, []]),
  )
  // Reasons would give away the rankings that are yet to be committed.
  await until(async () => expect((await record()).ballots.filter(({ revealed }) => revealed)).toHaveLength(2))
  expect(disks.map(({ local }) => local.blobs.size)).toEqual([2, 2, 2])
  await stop(0)
  await start(0, { judge })
  const { result } = await following
  expect([assessed, prizes(result)]).toEqual([2, [10, 30]])
  expect(result.panel[0].ballots.map(({ status }) => status)).toEqual(['valid', 'valid'])
})

test('with the publisher and a judge silent, the others finish the contest, and tied entries share', async () => {
  const { id, contests, venue, start, enter, skip, reaches, record } = await contest({ decision: { rule: 'endorsed' } })
  await Promise.all([start(0), start(1)])
  await enter('ada', plan(10))
  await enter('bo', plan(20))
  // This one names a text that it never hands over.
  await venue.provide('entrant-cy', {})
  await venue.signer('entrant-cy').ledger.enter((await record()).terms, entryNote({ root: id, length: 9 }), call)
  await skip()
  await skip()
  await reaches('endorse-commit')
  await skip(-3600)
  await until(async () => expect((await record()).ballots).toHaveLength(2))
  await skip()
  await reaches('corrections')
  await skip()
  await reaches('settled')
  const made = await contests.bundle(id, call)
  const { result } = made
  expect([prizes(result), result.seed, result.entries[0].counts.tieBreak]).toEqual([[20, 20, 0], 'withheld', 'shared'])
  expect(result.entries[2].votes.map(({ endorsement }) => endorsement)).toEqual(['abstain', 'abstain', 'missing'])
  expect(doubts(result)).toMatch(/Judge 3 cast no ballot[\s\S]*never opened/)
  expect(await faultsOf(made)).toEqual([])
})

test('a technical score breaks a tie, and a judge that fails or invents quotes casts no vote', async () => {
  const { start, enter, skip, follow } = await contest({
    decision: { rule: 'endorsed', quorum: 1, technicalScore: 'Load borne.' },
  })
  const inventor = {
    assess: async () => ({ vote: 'no', reason: 'Dear.', remarks: [{ about: 'Cost', note: '', quote: 'A million.' }] }),
  }
  await Promise.all([start(0), start(1, { judge: inventor }), start(2, { judge: { assess: async () => 'yes' } })])
  await enter('ada', plan(10))
  await enter('bo', plan(20))
  await skip()
  await expect(follow()).rejects.toThrow(/needs a technical score/)
  await expect(follow({ scores: [5] })).rejects.toThrow(/each of its 2 entries/)
  const { result } = await follow({ scores: [5, 7] })
  expect([prizes(result), result.entries[1].counts.tieBreak]).toEqual([[10, 30], 'score'])
  expect(result.entries[1].counts.endorsement).toMatchObject({ yes: 1, no: 0, abstained: 2 })
})

test("ranking alone gives K points down to 1, and a judge's failure is tried again and never counts against an entry", async () => {
  const { start, enter, skip, follow } = await contest({ decision: { rule: 'ranked', ranks: 5 } })
  const failing = (times) => ({
    assess: (entry, context) =>
      entry.text.includes('£20') && times-- > 0
        ? Promise.reject(new Error('Time-out.'))
        : thrifty.assess(entry, context),
  })
  await Promise.all([0, 2, 3].map((times, seat) => start(seat, { judge: failing(times) })))
  await enter('ada', plan(10, 'Household bills will rise.'))
  await enter('bo', plan(20))
  await skip()
  const { result } = await follow()
  expect(result.entries.map(({ votes }) => votes.map(({ ranking }) => ranking))).toEqual([
    [0, 0, 'abstain'],
    [5, 5, 'abstain'],
  ])
  expect(result.entries[1].counts.ranking).toMatchObject({ points: 10, ballots: 2 })
  expect([prizes(result), result.refund]).toEqual([[0, 30], '10000000'])
})

test('a judge hands out its shares without waiting for an entry that names nothing', async () => {
  const { id, venue, panel, start, enter, skip, record } = await contest()
  let asked = 0
  const store = { put: async () => {}, get: () => new Promise(() => asked++) }
  await Promise.all([start(0, { store }), start(1)])
  await enter('ada', plan(10))
  const { terms } = await record()
  await venue.provide('entrant-bo', {})
  await venue.signer('entrant-bo').ledger.enter(terms, entryNote({ root: id, length: 9 }), call)
  await skip()
  const [{ value }] = await panel.shares(terms.judges.slice(0, 1), id, call.signal)
  expect([value, asked]).toEqual([[expect.any(String), null], 0])
})

test('a contest that nobody enters is refunded, and its bundle is sound', async () => {
  const { skip, follow } = await contest()
  await skip()
  const made = await follow()
  expect([made.result.phase, made.result.refund, await faultsOf(made)]).toEqual(['settled', '40000000', []])
})
