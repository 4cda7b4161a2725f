import type { Hex } from 'viem'
import { blobRef } from '../crypto/merkle.ts'
import { SwarmError } from '../errors.ts'
import { maxPassageLength, type Passage } from '../evidence/source.ts'
import type { Library } from '../ports/library.ts'
import type { Mesh, ToolChannel } from '../ports/mesh.ts'
import type { BlobStore, Journal } from '../ports/storage.ts'
import { encodeJson } from '../protocol/fields.ts'

export function memoryStore(): BlobStore & { blobs: Map<string, Uint8Array> } {
  const blobs = new Map<string, Uint8Array>()
  return {
    blobs,
    async put(bytes, { signal }) {
      signal.throwIfAborted()
      const ref = blobRef(bytes)
      blobs.set(`${ref.root}-${ref.length}`, Uint8Array.from(bytes))
      return ref
    },
    get: async ({ root, length }) => blobs.get(`${root}-${length}`),
  }
}

export function memoryJournal(): Journal {
  const lines = new Map<Hex, string[]>()
  return {
    append: (bounty, more) => void lines.set(bounty, [...(lines.get(bounty) ?? []), ...more]),
    read: (bounty) => lines.get(bounty) ?? [],
    bounties: () => [...lines.keys()],
    drop: (bounty) => void lines.delete(bounty),
  }
}

/** A journal on a disk that can fill up, and lose its latest writes while its node is down. */
export function frailJournal() {
  let writes: { bounty: Hex; lines: readonly string[] }[] = []
  let damage: string | undefined
  const journal = {
    isFull: false,
    /** Keeps this share of the writes. */
    cut(share: number): void {
      writes = writes.slice(0, Math.floor(writes.length * share))
      damage = 'it was cut'
    },
    append(bounty: Hex, lines: readonly string[]): void {
      if (journal.isFull) throw new Error('the disk is full')
      writes.push({ bounty, lines })
    },
    read: (bounty: Hex) => writes.flatMap((write) => (write.bounty === bounty ? write.lines : [])),
    bounties: () => [...new Set(writes.map(({ bounty }) => bounty))],
    drop(bounty: Hex): void {
      if (journal.isFull) throw new Error('the disk is full')
      writes = writes.filter((write) => write.bounty !== bounty)
    },
    takeDamage(): string | undefined {
      const taken = damage
      damage = undefined
      return taken
    },
  }
  return journal
}

/** Tool calls as plain JSON over a mesh, without MCP's framing. */
export function plainChannel(mesh: Mesh): ToolChannel {
  const decode = (bytes: Uint8Array) => JSON.parse(new TextDecoder().decode(bytes))
  return {
    serve(tools) {
      mesh.handle('tools', async (body, from) => {
        const { name, input }: { name: string; input: unknown } = decode(body)
        const tool = tools.find((candidate) => candidate.name === name)
        try {
          return encodeJson({ output: await tool?.run(input, from, { signal: new AbortController().signal }) })
        } catch (error) {
          return encodeJson({ error: error instanceof SwarmError ? error.message : `The ${name} tool failed.` })
        }
      })
    },
    async call(to, name, input, call) {
      const reply: { output?: unknown; error?: string } = decode(
        await mesh.request(to, 'tools', encodeJson({ name, input }), call),
      )
      if (reply.error) throw new SwarmError(reply.error, { fix: 'Check the call.' })
      return reply.output
    },
  }
}

/**
 * Documents by name, with a passage for each paragraph. A search counts the words of the query that a passage has,
 * and a question names a document by its whole name.
 */
export function memoryLibrary(documents: Record<string, string>): Library {
  const wordsOf = (text: string) => [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu))]
  const passages = Object.entries(documents).flatMap(([id, content]) =>
    content
      .split(/\n\s*\n/)
      .flatMap((paragraph) => paragraph.trim().match(new RegExp(`.{1,${maxPassageLength}}`, 'gs')) ?? [])
      .map(
        (text, index): Passage => ({
          source: { id, uri: id, title: id, kind: 'document', retrievedAt: new Date().toISOString().slice(0, 10) },
          index,
          text,
        }),
      ),
  )
  return {
    search: async (query, { limit, source }) =>
      passages
        .filter((passage) => source === undefined || passage.source.id === source)
        .map((passage) => ({
          ...passage,
          score: wordsOf(query).filter((word) => wordsOf(passage.text).includes(word)).length,
        }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .slice(0, limit),
    sources: async (question) =>
      passages
        .filter(({ source, index }) => index === 0 && (!question || question.includes(source.id)))
        .map(({ source }) => source),
    read: async (refs) =>
      refs.flatMap(
        (ref) => passages.find(({ source, index }) => source.id === ref.source && index === ref.index) ?? [],
      ),
  }
}
