// Hosts the chain in one folder for as long as any client holds a lease, which is a kept connection.
// It prints one line for the client that started it: `ready`, `busy` (another host has the folder), or what went wrong.
import { randomUUID } from 'node:crypto'
import { renameSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type DurableChain, openDurableChain } from './durableChain.ts'
import { ensureDeployed, listen, listenOnKeptPort, rpcServer } from './host.ts'

const sqliteBusy = 5

const folder = process.argv[2] ?? '.'
const addressPath = join(folder, 'host.json')
const leases = new Set<unknown>([process.stdin])
let lock: DatabaseSync | undefined
let chain: DurableChain | undefined
let stopping = false

/** The operating system releases this lock however the process ends. */
function takeLock(): boolean {
  lock = new DatabaseSync(join(folder, 'host.lock'))
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return true
  } catch (error) {
    if ((error as { errcode?: number }).errcode === sqliteBusy) return false
    throw error
  }
}

async function stop() {
  if (stopping) return
  stopping = true
  try {
    rmSync(addressPath, { force: true })
    await chain?.close()
  } finally {
    process.exit()
  }
}

function release(lease: unknown) {
  if (leases.delete(lease) && leases.size === 0) void stop()
}

function grantLease(socket: Socket, secret: string, welcome: string) {
  const leave = () => {
    release(socket)
    // The last client's connection ends with this process, which tells it that everything has gone.
    if (stopping) socket.write('last\n')
    else socket.destroy()
  }
  socket.on('error', leave).on('end', leave)
  socket.once('data', (offered) => {
    if (stopping || String(offered) !== secret) return socket.destroy()
    leases.add(socket)
    return socket.write(welcome)
  })
}

async function host() {
  rmSync(addressPath, { force: true })
  chain = openDurableChain(folder)
  await chain.start()
  const deployment = await ensureDeployed(chain, process.argv[3] ? JSON.parse(process.argv[3]) : undefined)
  const { port: rpcPort, usualPort } = await listenOnKeptPort(rpcServer(chain), chain)
  const rpcUrl = `http://127.0.0.1:${rpcPort}`
  const secret = randomUUID()
  const welcome = `${JSON.stringify({ rpcUrl, usualPort, deployment })}\n`
  const port = await listen(createServer({ allowHalfOpen: true }, (socket) => grantLease(socket, secret, welcome)))
  writeFileSync(`${addressPath}.tmp`, JSON.stringify({ version: 1, pid: process.pid, port, secret }), { mode: 0o600 })
  renameSync(`${addressPath}.tmp`, addressPath)
  // The starter's pipe counts as a lease until it has taken a real one, or died.
  process.stdin.on('close', () => release(process.stdin)).resume()
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, stop)
}

// The starter may have died, and nobody else reads this.
process.stdout.on('error', () => {})
try {
  const mine = takeLock()
  if (mine) await host()
  console.log(mine ? 'ready' : 'busy')
} catch (error) {
  console.log(String(error instanceof Error ? error.message : error).replaceAll('\n', ' '))
  await stop()
}
