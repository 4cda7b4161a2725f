import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { type Mesh, maxAnnouncementBytes, maxFrameBytes } from '../ports/mesh.ts'
import type { Runner } from './suites.ts'

/** A fresh network for one test. Joining under a name again, after its mesh has stopped, gives the same peer id. */
export type MeshBed = { join(name: string): Mesh | Promise<Mesh>; close?(): Promise<void> }

const bytesOf = (text: string) => new TextEncoder().encode(text)
const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes)
const call = { signal: new AbortController().signal }
const ask = async (from: Mesh, to: Mesh, service: string, text = '') =>
  textOf(await from.request(to.self(), service, bytesOf(text), call))

/** What every `Mesh` must do. */
export function describeMesh({ describe, test }: Runner, name: string, open: () => MeshBed | Promise<MeshBed>): void {
  function given(title: string, body: (a: Mesh, b: Mesh, join: (name: string) => Promise<Mesh>) => Promise<void>) {
    test(title, async () => {
      const bed = await open()
      const meshes: Mesh[] = []
      const join = async (member: string) => {
        const mesh = await bed.join(member)
        meshes.push(mesh)
        mesh.handle('echo', async (bytes) => bytes)
        return mesh
      }
      try {
        await body(await join('a'), await join('b'), join)
      } finally {
        await Promise.all(meshes.map((mesh) => mesh.stop()))
        await bed.close?.()
      }
    })
  }

  describe(`Mesh: ${name}`, () => {
    given('carries any bytes unchanged, from none to a full frame', async (a, b) => {
      const lookalike = bytesOf('{"service":"mcp","a2a":true,"method":"notifications/initialized","x":"<&>"}')
      for (const body of [new Uint8Array(), lookalike, randomBytes(maxFrameBytes)])
        assert.ok(Buffer.from(await a.request(b.self(), 'echo', body, call)).equals(body))
    })

    given('names the caller in full, in both directions', async (a, b) => {
      for (const mesh of [a, b]) mesh.handle('who', async (_, from) => bytesOf(from))
      assert.equal(await ask(a, b, 'who'), a.self().id)
      assert.equal(await ask(b, a, 'who'), b.self().id)
    })

    given('gives each of many calls its own reply, while a slow one waits', async (a, b) => {
      const release = Promise.withResolvers<Uint8Array>()
      b.handle('slow', () => release.promise)
      const slow = ask(a, b, 'slow')
      const texts = Array.from({ length: 200 }, (_, at) => `call ${at}`)
      assert.deepEqual(await Promise.all(texts.map((text) => ask(a, b, 'echo', text))), texts)
      release.resolve(bytesOf('at last'))
      assert.equal(await slow, 'at last')
    })

    given('refuses an oversized request or reply, and carries on', async (a, b) => {
      b.handle('large', async () => new Uint8Array(maxFrameBytes + 1))
      await assert.rejects(a.request(b.self(), 'echo', new Uint8Array(maxFrameBytes + 1), call), /may hold/)
      await assert.rejects(ask(a, b, 'large'))
      assert.equal(await ask(a, b, 'echo', 'still here'), 'still here')
    })

    given("says that a service is unknown, and keeps a handler's error to itself", async (a, b) => {
      b.handle('broken', () => Promise.reject(new Error('the key is hunter2')))
      await assert.rejects(ask(a, b, 'absent'), /does not offer/)
      await assert.rejects(ask(a, b, 'broken'), (error: Error) => !error.message.includes('hunter2'))
    })

    given('gives up on a call when it is told to', async (a, b) => {
      const caller = new AbortController()
      const reason = new Error('enough')
      b.handle('never', () => new Promise(() => caller.abort(reason)))
      await assert.rejects(a.request(b.self(), 'never', bytesOf(''), caller), reason)
      await assert.rejects(a.request(b.self(), 'echo', bytesOf(''), caller), reason)
    })

    given('fails its calls when it stops, and may be stopped twice', async (a, b) => {
      b.handle('never', () => new Promise(() => void a.stop()))
      await assert.rejects(ask(a, b, 'never'))
      await a.stop()
      await assert.rejects(ask(a, b, 'echo'))
    })

    given('fails to reach a peer that has stopped, and reaches it once it is back', async (a, b, join) => {
      const before = b.self()
      await ask(a, b, 'echo')
      await b.stop()
      await assert.rejects(a.request(before, 'echo', bytesOf(''), { signal: AbortSignal.timeout(2000) }))
      const back = await join('b')
      assert.equal(back.self().id, before.id)
      assert.equal(await ask(a, back, 'echo', 'again'), 'again')
    })

    given('if it has gossip, tells listeners who announced what', async (a, b) => {
      if (!a.gossip || !b.gossip) return assert.equal(a.gossip, b.gossip)
      const heard: string[] = []
      b.gossip.listen('news', (body, from) => heard.push(`${from} ${textOf(body)}`) > 0)
      a.gossip.listen('news', () => true)
      await assert.rejects(a.gossip.announce('news', new Uint8Array(maxAnnouncementBytes + 1)), /may hold/)
      // Announcements travel only between listeners that have met, and any one of them may be lost.
      await ask(a, b, 'echo')
      for (let tries = 0; heard.length === 0 && tries < 120; tries++) {
        await a.gossip.announce('news', bytesOf('hello'))
        await setTimeout(500)
      }
      assert.equal(heard[0], `${a.self().id} hello`)
    })
  })
}
