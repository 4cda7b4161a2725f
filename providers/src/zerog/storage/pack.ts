// Many blobs in one upload. Each has a label, and the upload's tags on the chain list the labels.
import { keccak } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'

/** Starts every pack and its tags. The last character is the format's version. */
const magic = Buffer.from('scholar-swarm/1')
const labelBytes = 16
const headBytes = labelBytes + 4

export const maxPackBytes = 32 * 2 ** 20

/** `label` is in bare hex. */
export type Item = { label: string; bytes: Uint8Array }

export function labelOf(name: string): string {
  return keccak(Buffer.from(name.toLowerCase())).slice(2, 2 + 2 * labelBytes)
}

export function pack(items: readonly Item[]): Uint8Array {
  const parts = items.flatMap(({ label, bytes }) => {
    const head = Buffer.alloc(headBytes, label, 'hex')
    head.writeUInt32BE(bytes.length, labelBytes)
    return [head, bytes]
  })
  return Buffer.concat([magic, ...parts])
}

/** Gives as many items as are whole. */
export function unpack(packed: Uint8Array): Item[] {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.length)
  const items: Item[] = []
  if (!magic.equals(bytes.subarray(0, magic.length))) return items
  for (let at = magic.length; at + headBytes <= bytes.length; ) {
    const end = at + headBytes + bytes.readUInt32BE(at + labelBytes)
    if (end > bytes.length) break
    items.push({ label: bytes.toString('hex', at, at + labelBytes), bytes: bytes.subarray(at + headBytes, end) })
    at = end
  }
  return items
}

export function tagsOf(packed: Uint8Array): Hex {
  const labels = unpack(packed).map(({ label }) => label)
  return `0x${magic.toString('hex')}${labels.join('')}`
}

export function lists(tags: Hex, label: string): boolean {
  return tags.startsWith(`0x${magic.toString('hex')}`) && tags.includes(label)
}
