import { spawn } from 'node:child_process'
import { mkdirSync, readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { messageOf } from '@scholar-swarm/sdk'
import { ChainError } from '../errors.ts'

/** `welcome` is what the host said. `release` resolves once the host has let go, or has gone if no lease is left. */
type Lease = { welcome: string; release(): Promise<void> }

const joinTimeoutMs = 90_000
const answerTimeoutMs = 5000

/** Resolves with nothing if the stream closes first. */
function firstLine(stream: Readable): Promise<string | undefined> {
  let text = ''
  return new Promise((resolve) => {
    stream.on('data', (chunk) => {
      text += chunk
      if (text.includes('\n')) resolve(text.slice(0, text.indexOf('\n')))
    })
    stream.on('error', () => {}).on('close', () => resolve(undefined))
  })
}

function readAddress(folder: string): { pid: number; port: number; secret: string } | undefined {
  try {
    const address = JSON.parse(readFileSync(join(folder, 'host.json'), 'utf8'))
    // A host that was killed leaves its file behind, and its port may be another program's by now.
    process.kill(address.pid, 0)
    return address
  } catch {
    return undefined
  }
}

async function tryLease(folder: string, hostExit?: () => Promise<unknown>): Promise<Lease | undefined> {
  const address = readAddress(folder)
  if (!address) return undefined
  const socket = connect({ port: address.port, host: '127.0.0.1', timeout: answerTimeoutMs })
  const closed = new Promise((resolve) => socket.on('close', resolve))
  socket.on('timeout', () => socket.destroy()).write(address.secret)
  const welcome = await firstLine(socket)
  if (!welcome?.startsWith('{"rpcUrl"')) return void socket.destroy()
  // A lease does not keep its process alive: exiting releases it.
  socket.setTimeout(0).unref()
  return {
    welcome,
    async release() {
      if (socket.closed) return
      const farewell = firstLine(socket)
      socket.ref().end()
      await closed
      if ((await farewell) === 'last') await hostExit?.()
    },
  }
}

/** Starts a host, and leases it. Resolves with nothing if another host has the folder. */
async function startHost(folder: string, hostArgs: string[]): Promise<Lease | undefined> {
  const entry = fileURLToPath(new URL('./host.process.ts', import.meta.url))
  // Detached, so that Ctrl-C in one terminal does not take the chain from a command in another.
  const host = spawn(process.execPath, [entry, folder, ...hostArgs], {
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  })
  const exited = new Promise((resolve) => host.on('exit', resolve).on('error', resolve))
  try {
    const outcome = await firstLine(host.stdout)
    if (outcome === 'ready') {
      return await tryLease(folder, () => {
        host.ref()
        return exited
      })
    }
    await exited
    if (outcome === 'busy') return undefined
    throw new Error(outcome ?? 'its host process stopped without a word')
  } finally {
    host.stdin.destroy()
    host.stdout.destroy()
    host.unref()
  }
}

/** Keeps the chain in `folder` running, and starts it if nobody else has. */
export async function leaseChain(folder: string, hostArgs: string[] = []): Promise<Lease> {
  try {
    mkdirSync(folder, { recursive: true })
    for (const end = Date.now() + joinTimeoutMs; Date.now() < end; await sleep(20 + Math.random() * 60)) {
      const lease = (await tryLease(folder)) ?? (await startHost(folder, hostArgs))
      if (lease) return lease
    }
    throw new Error('another process has locked it, and does not answer')
  } catch (cause) {
    throw new ChainError('LocalStartFailed', `The local chain in ${folder} did not start: ${messageOf(cause)}`, {
      fix: 'Check that the folder is writable and the disk is not full. It holds only play money and local reputation, so you can also delete it to start afresh.',
      cause,
    })
  }
}
