import { fork } from 'node:child_process'
import { SwarmError } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import type { Installation } from '../downloads/packages.ts'
import type { Job, Reply } from './job.ts'

/** It may have to fetch a large font first. */
const timeoutMinutes = 15
const inTurn = pLimit(2)
const otherwise = 'Export it as .html instead.'

/** Makes a Word or PDF file in a process of its own, since typesetting holds a thread for seconds and never frees its memory. */
export function printDocument(document: Job['document'], format: Job['format'], installation: Installation) {
  const { cacheFolder, env, signal, onProgress } = installation
  const print = (resolve: (bytes: Uint8Array) => void, reject: (error: unknown) => void) => {
    const child = fork(new URL('./print.process.ts', import.meta.url), {
      env,
      signal,
      execArgv: [],
      timeout: timeoutMinutes * 60_000,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    const fail = (why: string, fix = otherwise) =>
      reject(new SwarmError(`The .${format} file could not be made. ${why}`, { fix }))
    child.on('error', reject)
    child.on('close', () => fail(`It ran out of memory, or took over ${timeoutMinutes} minutes.`))
    child.on('message', (reply: Reply) => {
      if ('doing' in reply) return onProgress?.(reply.doing)
      if ('bytes' in reply) resolve(reply.bytes)
      else fail(reply.problem, reply.fix)
      child.kill()
    })
    child.send({ document, format, cacheFolder } satisfies Job)
  }
  return inTurn(() => new Promise<Uint8Array>(print))
}
