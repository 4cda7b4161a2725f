// The files of a bundle, and the one writer of them, for bounties and contests alike.
import type { Hex } from 'viem'
import { keccak } from '../crypto/hash.ts'
import type { Document } from '../report/blocks.ts'
import { renderHtml } from '../report/html.ts'
import { renderMarkdown } from '../report/markdown.ts'

export const bundleVersion = 2
export const manifestPath = 'manifest.json'
export const recordPath = 'evidence/record.json'
export const blocksPath = 'evidence/blocks.json'

/** A bundle's files, by path. */
export type Bundle = Map<string, Uint8Array>

export function artifactPath(digest: Hex): string {
  return `evidence/artifacts/${digest.slice(2)}.json`
}

export function jsonFile(value: unknown): Uint8Array {
  return new TextEncoder().encode(
    `${JSON.stringify(value, (_, field) => (typeof field === 'bigint' ? `${field}` : field), 2)}\n`,
  )
}

export const sameBytes = (a: Uint8Array, b: Uint8Array | undefined) => b !== undefined && Buffer.compare(a, b) === 0

type Contents = { document: Document; result: object; record: object; others: Bundle }

/** `subject` says in the manifest what the bundle is of, and who signs it. */
export function writeBundle<Subject extends object>(
  { document, result, record, others }: Contents,
  subject: Subject,
  sign: (manifest: Subject & { version: typeof bundleVersion; files: Record<string, Hex> }) => Hex,
): Bundle {
  const utf8 = new TextEncoder()
  const bundle: Bundle = new Map([
    ['report.md', utf8.encode(renderMarkdown(document))],
    ['report.html', utf8.encode(renderHtml(document))],
    ['result.json', jsonFile(result)],
    [blocksPath, utf8.encode(`${JSON.stringify(document)}\n`)],
    [recordPath, jsonFile(record)],
    ...others,
  ])
  const files = Object.fromEntries([...bundle].map(([path, bytes]) => [path, keccak(bytes)]))
  const manifest = { version: bundleVersion, ...subject, files } as const
  return bundle.set(manifestPath, jsonFile({ ...manifest, signature: sign(manifest) }))
}
