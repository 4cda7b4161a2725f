// This runs in the caller's process, which may be Node 20. The swarm gets a process of its own, on Node 24.
import { EventEmitter, on } from 'node:events'
import type { AskPreview, AskResult, BountyEvent, Notice, Result } from '@scholar-swarm/sdk/public'
import type { AskOptions, Failure, Forgotten, PostOptions, Reply, Request, SwarmOptions } from './calls.ts'
import { errorOf, openChannel } from './channel.ts'

export type { AskOptions, Forgotten, PostOptions, SwarmOptions }

export type Bounty = {
  id: string
  /** Everything that happens, from the start, until the bounty ends. It can be read once. */
  events: AsyncIterable<BountyEvent>
  /** `folder` is the bundle, in the home. */
  finished: Promise<{ result: Result; folder: string }>
}

export type Swarm = {
  /** The files and links under `docs`, or in the `library`, that cannot be read, and why. Look before you post: no bounty will use them. */
  unread: Notice[]
  /** Resolves once the budget is in escrow. An `InputError` means that nothing was. */
  post(question: string, options?: PostOptions): Promise<Bounty>
  /** Says what would be public, what in the question invites a split or cannot work, and whether it has a valid answer. It is free. */
  previewAsk(question: string, options: AskOptions): Promise<AskPreview>
  /**
   * Has a panel sign a typed answer, which will be public. An earlier answer that is still valid is free.
   * Money should not be settled on a Text answer.
   */
  ask(question: string, options: AskOptions): Promise<AskResult>
  /**
   * Has no more of a bounty awarded, and resolves once that is noted. The bounty ends when its awarded work is reviewed
   * and paid, and the rest is refunded. An ask cannot be stopped.
   */
  stop(id: string): Promise<void>
  /** Removes a finished bounty's question, report and copies of its documents from the home, for good. */
  forget(id: string): Promise<Forgotten>
  /** Stops all that was started. `scholar-swarm bounties follow` can pick up a bounty that is unfinished. */
  close(): Promise<void>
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
  const { send, close } = openChannel<Request, Reply>(new URL('./swarm.process.ts', import.meta.url), options.home)

  function post(question: string, given: PostOptions = {}): Promise<Bounty> {
    const news = new EventEmitter()
    const told = on(news, 'event', { close: ['end'] })
    async function* events(): AsyncIterable<BountyEvent> {
      for await (const [event] of told) yield event
    }
    return new Promise((resolve, reject) => {
      const finished: Bounty['finished'] = new Promise((finish, fail) => {
        send({ question, options: given }, (reply) => {
          if (reply.type === 'ready') return resolve({ id: reply.bounty, events: events(), finished })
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
    const isAwaited = (reply: Reply | Failure): reply is Reply & { type: Type } => reply.type === type
    return new Promise((resolve, reject) => {
      send(request, (reply) => {
        if (reply.type === 'failed') reject(errorOf(reply))
        else if (isAwaited(reply)) resolve(reply)
      })
    })
  }

  const { unread } = await replyTo({ open: options }, 'opened').catch(async (error) => {
    await close()
    throw error
  })
  return {
    unread,
    post,
    previewAsk: async (ask, given) => (await replyTo({ ask, options: given, dryRun: true }, 'previewed')).preview,
    ask: async (ask, given) => (await replyTo({ ask, options: given, dryRun: false }, 'answered')).answer,
    stop: async (id) => void (await replyTo({ stop: `${id}` }, 'stopped')),
    forget: async (id) => (await replyTo({ forget: `${id}` }, 'forgotten')).forgotten,
    close,
  }
}
