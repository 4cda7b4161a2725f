import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { onTestFinished, vi } from 'vitest'
import { libp2pMesh } from '../src/libp2pMesh.ts'

export const seedOf = (name) => createHash('sha256').update(name).digest()
export const call = { signal: new AbortController().signal }
export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 })
export const echo = async (from, to, text = 'hello') =>
  Buffer.from(await from.request(to, 'echo', Buffer.from(text), call)).toString()

export async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await new Promise((resolve) => server.close(resolve))
  return port
}

/** A mesh that echoes, and stops with the test. */
export async function openMesh(name, options = {}) {
  const mesh = await libp2pMesh({ seed: seedOf(name), ...options })
  mesh.handle('echo', async (body) => body)
  onTestFinished(() => mesh.stop())
  return mesh
}

/** A TCP hop in front of a mesh, which can lose its connections without closing them, or stall and then catch up. */
export async function faultyHop(mesh) {
  const { id, routes } = mesh.self()
  const pairs = []
  let stalled = false
  const join = ([near, far]) => near.pipe(far).pipe(near)
  const part = (pair) => pair.map((socket) => socket.unpipe().pause())
  const server = createServer((near) => {
    const pair = [near, connect(Number(routes[0].split('/')[4]), '127.0.0.1')]
    for (const socket of pair) socket.on('error', () => {})
    pairs.push(pair)
    if (!stalled) join(pair)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    for (const socket of pairs.flat()) socket.destroy()
    server.close()
  })
  return {
    peer: { id, routes: [`/ip4/127.0.0.1/tcp/${server.address().port}`] },
    connections: () => pairs.length,
    forget: () => pairs.forEach(part),
    stall() {
      stalled = true
      pairs.forEach(part)
    },
    resume() {
      stalled = false
      pairs.forEach(join)
    },
  }
}
