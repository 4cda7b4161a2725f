import { expect, onTestFinished, test } from 'vitest'
import { ReplyWithheldError } from '../ports/models.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'

const documents = { dams: 'Dams hold water.\n\nDams need a valley.' }
const priced = { inputTokens: 90, outputTokens: 10, costUsd: 0.25 }
const answers = (usage) => async () => ({ text: 'Yes.', cutOff: false, usage })

/** A plain role that first makes some calls, if it has a chat model. */
function asking(role, method, calls, { onError = (error) => Promise.reject(error) } = {}) {
  const work = async (input, context) => {
    for (let made = 0; context.models.chat && made < calls; made++)
      await context.models.chat.complete({ system: '', user: role, maxTokens: 9 }, context).catch(onError)
    return plainRoles[role][method](input, context)
  }
  return { ...plainRoles[role], [method]: work }
}

async function research(roles, complete, terms = {}) {
  const asked = []
  const chat = { id: 'scripted', contextTokens: 999, complete: (request) => asked.push(request.user) && complete() }
  const swarm = await testSwarm({ documents, roles, models: { chat } })
  onTestFinished(swarm.stop)
  const events = []
  const { finished } = await swarm.clock.drive(swarm.post('dams', terms, { onEvent: (event) => events.push(event) }))
  const { result } = await swarm.clock.drive(finished)
  const notices = result.notices.map(({ message }) => message)
  expect(events.findLast(({ type }) => type === 'notice')?.message).toBe(notices[0])
  return { result, events, notices, asked, warnings: swarm.warnings }
}

test('the poster sees tokens and cost grow while the work goes on', async () => {
  const roles = { planner: asking('planner', 'plan', 1), researcher: asking('researcher', 'research', 2) }
  const { result, events, notices } = await research(roles, answers(priced))
  const early = events.slice(
    0,
    events.findIndex(({ type }) => type === 'verdict'),
  )
  const usage = early.filter(({ type }) => type === 'usage')
  expect(usage[0]).toEqual({ type: 'usage', calls: 1, ...priced })
  expect(usage.at(-1)).toEqual({ type: 'usage', ...result.usage })
  expect(result.usage).toEqual({ calls: 3, inputTokens: 270, outputTokens: 30, costUsd: 0.75 })
  expect(notices).toEqual([])
})

test.each([{ maxTokens: 1000 }, { maxCostUsd: 2.5 }])(
  'under %j, agents share the cap, keep room to write, and finish without the model',
  async (cap) => {
    const roles = {
      planner: asking('planner', 'plan', 2),
      researcher: asking('researcher', 'research', 50),
      synthesizer: asking('synthesizer', 'write', 50),
    }
    const { result, notices, asked, warnings } = await research(roles, answers(priced), cap)
    expect(asked.join(' ')).toBe(`planner planner ${'researcher '.repeat(4)}synthesizer synthesizer synthesizer`)
    expect(result).toMatchObject({ status: 'answered', usage: { calls: 9 } })
    expect(notices).toEqual([expect.stringMatching(/research and writing went without it.* cap /)])
    expect(result.report.markdown).toContain('research and writing went without it')
    expect(warnings).toEqual([])
  },
)

test('a model whose cost cannot be counted is not used under a cap on cost', async () => {
  const roles = { researcher: asking('researcher', 'research', 5) }
  const { notices, asked } = await research(roles, answers({ inputTokens: 9, outputTokens: 1 }), { maxCostUsd: 5 })
  expect(asked).toHaveLength(1)
  expect(notices).toEqual([expect.stringContaining('Set prices')])
})

test.each([
  ['its server failed', () => Promise.reject(new Error('No route')), { onError() {} }],
  ['could not be used', async () => ({ text: '', cutOff: true, usage: priced }), {}],
  ['content filter', () => Promise.reject(new ReplyWithheldError('scripted')), {}],
])('a role that keeps quiet about its model is still reported: %s', async (cause, complete, options) => {
  const { result, notices } = await research({ researcher: asking('researcher', 'research', 1, options) }, complete)
  expect(result.status).toBe('answered')
  expect(notices).toEqual([expect.stringContaining(cause)])
})

test("a role's own reason goes to its operator, and only the fact to the report", async () => {
  const review = (input, context) => {
    context.withoutModel('It failed its trial.')
    return plainRoles.critic.review(input, context)
  }
  const { result, notices, warnings } = await research({ critic: { ...plainRoles.critic, review } }, answers(priced))
  expect(notices).toEqual([expect.stringContaining('checking went without it')])
  expect(result.report.markdown).not.toContain('trial')
  expect(warnings).toEqual(['critic: went on without the chat model: It failed its trial.'])
})

test('the calls of a job that failed are counted too', async () => {
  const researcher = {
    ...plainRoles.researcher,
    research: (input, context) =>
      asking('researcher', 'research', 1)
        .research(input, context)
        .then(() => 'nonsense'),
  }
  const { result, asked } = await research({ researcher }, answers(priced))
  expect(result.usage).toMatchObject({ calls: asked.length, costUsd: 0.25 * asked.length })
})

test.each([{ maxTokens: 0 }, { maxTokens: 1.5 }, { maxCostUsd: -1 }, { maxCostUsd: Number.NaN }])(
  '%j is refused',
  async (cap) => {
    await expect(research({}, answers(priced), cap)).rejects.toThrow(/cannot be capped/)
  },
)
