// A warm bounty, against the least that its thinking could take.
import { join } from 'node:path'
import { critic } from '@scholar-swarm/agents'
import { openDocuments } from '@scholar-swarm/providers/documents'
import { localModels } from '@scholar-swarm/providers/models'
import type { Library, Models } from '@scholar-swarm/sdk'
import { openSwarm, type SwarmOptions } from 'scholar-swarm'
import { cacheFolder } from '../../../host/src/home/folders.ts'
import { researchDirectly } from '../direct.ts'
import { longestChain, serveChat } from '../speed/chatStandIn.ts'
import { answer, questions, timeMs } from '../speed/measure.ts'
import type { Suite } from '../suite.ts'

const callMs = 1000
/** These load the models. Those that are timed are asked once each, because a model remembers its results. */
const warmUps = [
  'What are the risks and the benefits of nuclear power?',
  'Which country produces the most natural gas?',
]

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0)
const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`

/** Sets variables for the processes that are started until it is disposed of. */
function withEnvironment(variables: Record<string, string>): Disposable {
  const before = process.env
  process.env = { ...before, ...variables }
  return { [Symbol.dispose]: () => void Object.assign(process, { env: before }) }
}

export const run: Suite = async ({ data, scratch, engine, report }) => {
  await using stack = new AsyncDisposableStack()
  const docs = [join(data, 'library/articles')]
  const library: Library = stack.adopt(await openDocuments({ paths: docs, indexFolder: scratch }), (all) => all.close())
  const directly = (question: string, models: Models) =>
    researchDirectly(question, { library, models, words: 600, critic: critic() })
  async function warmSwarm(within: AsyncDisposableStack, options: SwarmOptions) {
    const swarm = within.adopt(await openSwarm({ home: join(scratch, 'home'), docs, ...options }), (all) => all.close())
    for (const question of warmUps) await (await swarm.post(question)).finished
    return swarm
  }

  if (engine !== 'llm') {
    await using opened = new AsyncDisposableStack()
    const swarm = await warmSwarm(opened, { engine: 'local' })
    const models = await localModels({
      wanted: ['ranker', 'answerer', 'checker'],
      cacheFolder: cacheFolder(),
      onNotice: console.error,
    })
    for (const question of warmUps) await directly(question, models)
    const times = { swarm: 0, direct: 0 }
    // They take turns, so that both meet the same noise.
    for (const question of questions) {
      times.swarm += await timeMs(() => answer(swarm, question))
      times.direct += await timeMs(() => directly(question, models))
    }
    report(
      `local: ${questions.length} bounties on the swarm, and in one process`,
      `${seconds(times.swarm)}, ${seconds(times.direct)}`,
    )
    report('local: swarm over one process', (times.swarm / times.direct).toFixed(2))
  }

  if (engine === 'local') return
  const chat = stack.use(await serveChat(callMs))
  const chains: number[] = []
  await longestChain((model) => directly(warmUps[0] ?? '', { chat: model }))
  for (const question of questions) chains.push(await longestChain((model) => directly(question, { chat: model })))
  report(`llm: longest chain of dependent calls, for each of ${questions.length} questions`, chains.join(', '))

  const withoutLocalModels = { XDG_CACHE_HOME: join(scratch, 'cache'), HF_HUB_OFFLINE: '1' }
  for (const [name, variables] of [
    ['llm', {}],
    ['llm with no local models', withoutLocalModels],
  ] as const) {
    await using opened = new AsyncDisposableStack()
    opened.use(withEnvironment({ OPENAI_BASE_URL: chat.baseUrl, ...variables }))
    const swarm = await warmSwarm(opened, { engine: 'llm', model: 'stand-in' })
    const used = { ms: 0, calls: -chat.served.calls, input: 0, output: 0 }
    for (const question of questions) {
      used.ms += await timeMs(async () => {
        const { usage } = await answer(swarm, question)
        used.input += usage?.inputTokens ?? 0
        used.output += usage?.outputTokens ?? 0
      })
    }
    const each = [used.calls + chat.served.calls, used.input, used.output].map((all) =>
      Math.round(all / questions.length),
    )
    report(`${name}: calls, tokens in and tokens out, for a bounty`, each.join(', '))
    report(
      `${name}: time, and over its chain's`,
      `${seconds(used.ms / questions.length)}, ${(used.ms / sum(chains) / callMs).toFixed(2)}`,
    )
  }
}
