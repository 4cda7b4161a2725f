// Holds a swarm for a program that uses the SDK, for as long as the channel to that program is open.
import { askResultOf, checkQuestion, InputError } from '@scholar-swarm/sdk'
import { formatSchema } from '@scholar-swarm/sdk/api'
import { archiveFolder } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import { plainScreen } from '../screen/screen.ts'
import { openSwarm } from '../service/homeSwarm.ts'
import { previewAsk, usualPanel } from '../service/preview.ts'
import { setupOf } from '../swarm/setup.ts'
import type { Swarm } from '../swarm/swarm.ts'
import { waitForBounty } from '../swarm/waitForBounty.ts'
import { parseAddress, parseSeconds, parseTokens } from '../text/values.ts'
import { answerCalls, send } from './answering.ts'
import type { AskCall, Call, PostOptions, Reply, SwarmOptions } from './calls.ts'

const stack = new AsyncDisposableStack()
const closing = new AbortController()
const { signal } = closing
const screen = plainScreen()
let opening: Promise<Swarm> | undefined

const reply = (message: Reply) => send(message)

async function open(id: number, options: SwarmOptions): Promise<void> {
  const setup = setupOf(options)
  opening = openSwarm(stack, { setup, screen, signal, consent: { yes: options.spendRealMoney, mayAsk: false } })
  await opening
  reply({ id, type: 'ready' })
}

function questionOf(swarm: Swarm, question: string, { budget = '50', deadline = '2h', words, language }: PostOptions) {
  return {
    question,
    budget: parseTokens('budget', `${budget}`, swarm.token),
    durationSeconds: parseSeconds('deadline', deadline),
    words,
    language,
  }
}

async function post(id: number, swarm: Swarm, question: string, options: PostOptions): Promise<void> {
  const asked = questionOf(swarm, question, options)
  checkQuestion(asked, 1, swarm.token)
  const posted = await swarm.post(asked, { onEvent: (event) => reply({ id, type: 'event', event }) })
  reply({ id, type: 'ready', bounty: posted.bounty })
  const { result } = await waitForBounty(posted, { lost: swarm.lost, screen, signal })
  reply({ id, type: 'finished', result, folder: archiveFolder(homeFolder(), result.bounty) })
}

async function ask(id: number, swarm: Swarm, { ask: question, options, dryRun }: AskCall): Promise<void> {
  const { data: format, error } = formatSchema.safeParse(options?.format)
  if (!format) {
    const causes = error.issues.map(({ path, message }) => `${['format', ...path].join('.')}: ${message}`)
    throw new InputError(causes.join('; '), { fix: "Give a format such as { type: 'bool' }." })
  }
  const { critics = usualPanel(format.type), threshold, validFor = '1d', fresh } = options
  const callback = options.callback === undefined ? undefined : parseAddress('callback', options.callback)
  const wanted = { format, threshold, validSeconds: parseSeconds('validFor', validFor), callback }
  const posting = { ...questionOf(swarm, question, options), critics, ask: wanted }
  checkQuestion(posting, critics, swarm.token)
  const preview = await previewAsk(swarm, posting, signal)
  if (dryRun) return reply({ id, type: 'previewed', preview })
  if (preview.earlier && !fresh) return reply({ id, type: 'answered', answer: preview.earlier })

  for (const { message } of preview.warnings) screen.warn(message)
  screen.say(preview.disclosure)
  const { result } = await waitForBounty(await swarm.post(posting, {}), { lost: swarm.lost, screen, signal })
  const answer = askResultOf(result, preview.warnings)
  if (!answer) throw new Error('The bounty ended without its ask.')
  reply({ id, type: 'answered', answer })
}

answerCalls<Call>(
  async (call) => {
    if ('open' in call) await open(call.id, call.open)
    else if (opening && 'ask' in call) await ask(call.id, await opening, call)
    else if (opening && 'question' in call) await post(call.id, await opening, call.question, call.options)
  },
  async () => {
    closing.abort(new Error('The swarm has been closed.'))
    await opening?.catch(() => {})
    await stack.disposeAsync()
  },
)
