import { expect, onTestFinished, test } from 'vitest'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'

const documents = { dams: 'Dams hold water.\n\nDams need a valley.' }

async function open(options) {
  const swarm = await testSwarm({ documents, ...options })
  onTestFinished(swarm.stop)
  return swarm
}

test('a node that restarts does not pay again for the model calls that it had finished', async () => {
  const asked = []
  const complete = async ({ user }) =>
    asked.push(user) && { text: user, cutOff: false, usage: { inputTokens: 10, outputTokens: 1, costUsd: 0.25 } }
  let crashed = false
  const researcher = {
    ...plainRoles.researcher,
    async research(input, context) {
      const ask = (user) => context.models.chat.complete({ system: '', user, maxTokens: 9 }, context)
      await ask('before the crash')
      if (!crashed) {
        crashed = true
        swarm.halt('researcher')
        return swarm.start('researcher')
      }
      await ask('after the crash')
      return plainRoles.researcher.research(input, context)
    },
  }
  const swarm = await open({
    roles: { researcher },
    models: { chat: { id: 'scripted', contextTokens: 999, complete } },
  })
  const { result } = await swarm.research('dams')
  expect(result.status).toBe('answered')
  expect(asked).toEqual(['before the crash', 'after the crash'])
  expect(result.usage).toEqual({ calls: 2, inputTokens: 20, outputTokens: 2, costUsd: 0.5 })
})

test('a finished bounty leaves every node’s memory and journal', async () => {
  const swarm = await open()
  await swarm.research('dams')
  await swarm.clock.drive(new Promise((resolve) => swarm.clock.after(1, resolve)))
  for (const name of ['poster', 'planner', 'researcher', 'critic', 'synthesizer', 'librarian']) {
    const { journal, runtime } = swarm.node(name)
    expect([journal.bounties(), runtime?.sessions.size ?? 0], name).toEqual([[], 0])
  }
})

test.each([
  ['throws', () => Promise.reject(new Error('No such thing.')), /No such thing/],
  ['hangs', () => new Promise(() => {}), /No answer within/],
  ['returns the wrong thing', async () => [{ text: 'No quote' }], /research\(\) returned cannot be used[\s\S]*quote/],
])('a role that %s loses its task, and its author is told why', async (_, research, why) => {
  const swarm = await open({
    roles: { mine: { role: 'researcher', bid: () => 1n, research }, other: plainRoles.researcher },
    patienceMs: 50,
  })
  const { result } = await swarm.research('dams')
  expect(result.claims.map(({ researcher }) => researcher)).toEqual(Array(2).fill(swarm.node('other').address))
  expect(swarm.warnings.filter((line) => line.startsWith('mine:'))).toEqual([expect.stringMatching(why)])
})

test('the poster can amend the plan before it is auctioned', async () => {
  const swarm = await open()
  const amendPlan = async ([first]) => [{ ...first, aspect: 'Valleys', question: 'valley' }]
  const { result } = await swarm.research('dams; cells', {}, { amendPlan })
  expect(result.tasks).toEqual([{ task: 1, aspect: 'Valleys', question: 'valley' }])
  expect(result.report.sentences.map(({ text }) => text)).toEqual(['Dams need a valley.'])
})
