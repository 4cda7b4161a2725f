// This runs in the caller's process, which may be Node 20. The swarm gets a process of its own, on Node 24.
import { fork } from 'node:child_process'
import { EventEmitter, on, once } from 'node:events'
import {
  type AskPreview,
  type AskResult,
  type BountyEvent,
  InputError,
  type Result,
  SwarmError,
} from '@scholar-swarm/sdk/public'
import { node24 } from '../../../bin/packagedNode.js'
import type { AskCall, AskOptions, Call, PostOptions, Reply, Request, SwarmOptions } from './calls.ts'

export type { AskOptions, PostOptions, SwarmOptions }

export type Bounty = {
  id: string
  /** Everything that happens, from the start, until the bounty ends. It can be read once. */
  events: AsyncIterable<BountyEvent>
  /** `folder` is the bundle, in the home. */
  finished: Promise<{ result: Result; folder: string }>
}

export type Swarm = {
  /** Resolves once the budget is in escrow. An `InputError` means that nothing was. */
  post(question: string, options?: PostOptions): Promise<Bounty>
  /** Says what would be public, what in the question invites a split, and whether it has a valid answer. It is free. */
  previewAsk(question: string, options: AskOptions): Promise<AskPreview>
  /**
   * Has a panel sign a typed answer, which will be public. An earlier answer that is still valid is free.
   * Money should not be settled on a Text answer.
   */
  ask(question: string, options: AskOptions): Promise<AskResult>
  /** Stops all that was started. `scholar-swarm bounties follow` can pick up a bounty that is unfinished. */
  close(): Promise<void>
}

function errorOf(reply: Extract<Reply, { type: 'failed' }>): SwarmError {
  return Object.assign(new (reply.badInput ? InputError : SwarmError)(reply.message, reply), { name: reply.name })
}

/**
 * Starts the embedded swarm, or joins the home's network. Warnings go to stderr.
 *
 * @example
 * const swarm = await openSwarm({ docs: ['papers'] })
 * const { result } = await (await swarm.post('What limits pumped hydro?')).finished
 * await swarm.close()
 */
export async function openSwarm(options: SwarmOptions = {}): Promise<Swarm> {
  const env = { ...process.env, ...(options.home && { SCHOLAR_SWARM_HOME: options.home }) }
  const child = fork(new URL('./swarm.process.ts', import.meta.url), {
    execPath: node24(),
    execArgv: [],
    env,
    stdio: ['ignore', 2, 2, 'ipc'],
  })
  const listeners = new Map<number, (reply: Reply) => void>()
  const exited = once(child, 'exit').then(
    () => {},
    () => {},
  )
  const closed = {
    type: 'failed',
    name: 'SwarmError',
    message: 'The swarm has been closed.',
    fix: 'Open another.',
    badInput: false,
  } as const
  let nextId = 0
  child.on('message', (reply: Reply) => listeners.get(reply.id)?.(reply))
  void exited.then(() => {
    for (const [id, listener] of listeners) listener({ id, ...closed })
  })

  function send(request: Request, listener: (reply: Reply) => void): void {
    const id = nextId++
    listeners.set(id, (reply) => {
      if (reply.type !== 'ready' && reply.type !== 'event') listeners.delete(id)
      listener(reply)
    })
    child.send({ id, ...request } satisfies Call, (error) => error && listeners.get(id)?.({ id, ...closed }))
  }

  function call(request: Exclude<Request, AskCall>): Promise<Bounty> {
    const news = new EventEmitter()
    const told = on(news, 'event', { close: ['end'] })
    async function* events(): AsyncIterable<BountyEvent> {
      for await (const [event] of told) yield event
    }
    return new Promise((resolve, reject) => {
      const finished: Bounty['finished'] = new Promise((finish, fail) => {
        send(request, (reply) => {
          if (reply.type === 'ready') return resolve({ id: reply.bounty ?? '', events: events(), finished })
          if (reply.type === 'event') return void news.emit('event', reply.event)
          news.emit('end')
          if (reply.type === 'finished') finish({ result: reply.result, folder: reply.folder })
          else if (reply.type === 'failed') fail(errorOf(reply))
        })
      })
      finished.catch(reject)
    })
  }

  /** For a call that gets one reply. */
  function replyTo<Type extends Reply['type']>(request: Request, type: Type): Promise<Reply & { type: Type }> {
    const isAwaited = (reply: Reply): reply is Reply & { type: Type } => reply.type === type
    return new Promise((resolve, reject) => {
      send(request, (reply) => {
        if (reply.type === 'failed') reject(errorOf(reply))
        else if (isAwaited(reply)) resolve(reply)
      })
    })
  }

  async function close(): Promise<void> {
    if (child.connected) child.disconnect()
    await exited
  }

  await call({ open: options }).catch(async (error) => {
    await close()
    throw error
  })
  return {
    post: (question, given = {}) => call({ question, options: given }),
    previewAsk: async (ask, given) => (await replyTo({ ask, options: given, dryRun: true }, 'previewed')).preview,
    ask: async (ask, given) => (await replyTo({ ask, options: given, dryRun: false }, 'answered')).answer,
    close,
  }
}
