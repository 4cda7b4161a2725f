// The caller's end of the channel to a process that does its work. The caller may be on Node 20, and the process needs 24.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { InputError, SwarmError } from '@scholar-swarm/sdk/public'
import { node24 } from '../../../bin/packagedNode.js'
import type { Failure } from './calls.ts'

export function errorOf(failure: Failure): SwarmError {
  const error = new (failure.badInput ? InputError : SwarmError)(failure.message, failure)
  return Object.assign(error, { name: failure.name })
}

export function openChannel<Request extends object, Reply extends { type: string }>(entry: URL, home?: string) {
  type Listener = (reply: Reply | Failure) => void
  // As the command does, a bundle keeps its compiled code beside it. The process's own children inherit the variable.
  const cache = entry.pathname.endsWith('.mjs') && { NODE_COMPILE_CACHE: fileURLToPath(new URL('compiled', entry)) }
  const env = { ...cache, ...process.env, ...(home && { SCHOLAR_SWARM_HOME: home }) }
  const child = fork(entry, { execPath: node24(), execArgv: [], env, stdio: ['ignore', 2, 2, 'ipc'] })
  const listeners = new Map<number, Listener>()
  const exited = once(child, 'exit').then(
    () => {},
    () => {},
  )
  const closed: Failure = {
    type: 'failed',
    name: 'SwarmError',
    message: 'The swarm has been closed.',
    fix: 'Open another.',
    badInput: false,
  }
  let nextId = 0
  child.on('message', (reply: Reply & { id: number }) => listeners.get(reply.id)?.(reply))
  void exited.then(() => {
    for (const listener of listeners.values()) listener(closed)
  })

  return {
    /** A call ends with its first reply that is neither `ready` nor `event`. */
    send(request: Request, listener: Listener): void {
      const id = nextId++
      listeners.set(id, (reply) => {
        if (reply.type !== 'ready' && reply.type !== 'event') listeners.delete(id)
        listener(reply)
      })
      child.send({ id, ...request }, (error) => error && listeners.get(id)?.(closed))
    },

    async close(): Promise<void> {
      if (child.connected) child.disconnect()
      await exited
    },
  }
}
