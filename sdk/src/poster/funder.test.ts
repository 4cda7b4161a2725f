import { expect, onTestFinished, test } from 'vitest'
import { testSwarm } from '../testing/index.ts'

test("a funder's signature outlives a crash of the poster before the escrow", async () => {
  let isStalled = true
  const tamperPoster = (turn, honest) => isStalled || honest(turn)
  const swarm = await testSwarm({ documents: { 'dams.txt': 'Dams store water.' }, tamperPoster })
  onTestFinished(swarm.stop)
  const funded = { funder: `0x${'f'.repeat(40)}`, authorization: { validBefore: 2 ** 32, signature: '0x01' } }
  const drafted = Promise.withResolvers()
  const posting = swarm.post('What do dams store?', funded, { onDraft: drafted.resolve })
  const bounty = await swarm.clock.drive(drafted.promise)
  swarm.halt('poster')
  await expect(posting).rejects.toThrow('stopped')

  isStalled = false
  await swarm.clock.drive(swarm.start('poster'))
  await swarm.clock.drive(Promise.resolve(swarm.follow(bounty, {})?.finished))
  const { payouts } = await swarm.node('poster').ledger.settlement(bounty, {})
  expect(payouts.map(({ role }) => role)).toContain('researcher')
})
