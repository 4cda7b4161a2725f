// Holds a swarm for a program that uses the SDK, for as long as the channel to that program is open.
import { checkQuestion, InputError, messageOf, SwarmError } from '@scholar-swarm/sdk'
import { archiveFolder } from '../archive.ts'
import { setupOf } from '../embedded/runs.ts'
import { homeFolder } from '../home.ts'
import { openSwarm } from '../openSwarm.ts'
import type { Swarm } from '../swarm.ts'
import { parseSeconds, parseTokens } from '../values.ts'
import { openScreen } from '../view/screen.ts'
import { waitForBounty } from '../waitForBounty.ts'
import type { Call, PostOptions, Reply, SwarmOptions } from './calls.ts'

const stack = new AsyncDisposableStack()
const closing = new AbortController()
const { signal } = closing
const screen = openScreen()
let opening: Promise<Swarm> | undefined

const reply = (message: Reply) => void process.send?.(message, undefined, undefined, () => {})

async function open(id: number, options: SwarmOptions): Promise<void> {
  const setup = setupOf(options)
  opening = openSwarm(stack, { setup, screen, signal, consent: { yes: options.spendRealMoney, mayAsk: false } })
  await opening
  reply({ id, type: 'ready' })
}

async function post(
  id: number,
  swarm: Swarm,
  question: string,
  { budget = '50', deadline = '2h', words, language }: PostOptions,
): Promise<void> {
  const asked = {
    question,
    budget: parseTokens('budget', `${budget}`, swarm.token),
    durationSeconds: parseSeconds('deadline', deadline),
    words,
    language,
  }
  checkQuestion(asked, 1, swarm.token)
  const posted = await swarm.post(asked, { onEvent: (event) => reply({ id, type: 'event', event }) })
  reply({ id, type: 'ready', bounty: posted.bounty })
  const { result } = await waitForBounty(posted, { lost: swarm.lost, screen, signal })
  reply({ id, type: 'finished', result, folder: archiveFolder(homeFolder(), result.bounty) })
}

process.on('message', async (call: Call) => {
  try {
    if ('open' in call) await open(call.id, call.open)
    else if (opening) await post(call.id, await opening, call.question, call.options)
  } catch (error) {
    const { name, fix } =
      error instanceof SwarmError ? error : { name: 'SwarmError', fix: 'See the warnings on stderr.' }
    reply({ id: call.id, type: 'failed', name, message: messageOf(error), fix, badInput: error instanceof InputError })
  }
})
process.on('SIGINT', () => {})
process.on('disconnect', async () => {
  closing.abort(new Error('The swarm has been closed.'))
  await opening?.catch(() => {})
  await stack.disposeAsync().finally(process.exit)
})
if (!process.connected) process.exit()
