import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { keccak } from '../crypto/hash.ts'
import { signerOf } from '../crypto/wallet.ts'
import { decodeJson, hashSchema, signatureSchema } from '../protocol/fields.ts'
import { plural } from '../report/outline.ts'
import type { Audit } from './checks.ts'
import { type Bundle, bundleVersion, jsonFile, manifestPath, sameBytes } from './files.ts'

/** A manifest of any released version. `subject` says what the bundle is of, and who signs it. */
export function manifestOf<Subject extends z.ZodRawShape>(subject: Subject) {
  return z.strictObject({
    version: z.literal([1, bundleVersion]),
    ...subject,
    /** The Keccak-256 of each other file. */
    files: z.record(z.string(), hashSchema),
    signature: signatureSchema,
  })
}

/** Holds a bundle to its manifest. If it is whole, gives the manifest and the files that it lists. */
export function openManifest<Manifest extends { files: Record<string, Hex>; signature: Hex }>(
  bundle: Bundle,
  schema: z.ZodType<Manifest>,
  signedBy: (manifest: Manifest) => { signer: Address; name: string; digest: Hex },
  audit: Audit,
): { manifest: Manifest; signed: Bundle } | undefined {
  const fault = (file: string, problem: string) => void audit.faults.push({ file, problem })
  const bytes = bundle.get(manifestPath)
  if (!bytes) return fault(manifestPath, 'It is missing.')
  const manifest = decodeJson(bytes, schema)
  if (!manifest) {
    const version = decodeJson(bytes, z.object({ version: z.int() }))?.version ?? bundleVersion
    const later = `It is in format ${version}, and this release reads up to format ${bundleVersion}. Upgrade Scholar Swarm.`
    return fault(manifestPath, version > bundleVersion ? later : 'It is not a manifest.')
  }
  const { signer, name, digest } = signedBy(manifest)
  if (!sameBytes(jsonFile(manifest), bytes) || signerOf(digest, manifest.signature) !== signer)
    return fault(manifestPath, `It is not as ${name} signed it.`)

  const signed: Bundle = new Map()
  for (const [file, hash] of Object.entries(manifest.files)) {
    const content = bundle.get(file)
    if (!content) fault(file, 'It is missing.')
    else if (keccak(content) !== hash) fault(file, `It has changed since ${name} signed the manifest.`)
    else signed.set(file, content)
  }
  const extra = [...bundle.keys()].filter((path) => path !== manifestPath && !Object.hasOwn(manifest.files, path))
  if (extra.length > 0) audit.unchecked.push(`Files that the manifest does not list: ${extra.join(', ')}.`)
  if (audit.faults.length > 0) return undefined
  audit.checked.push(`${plural(signed.size, 'file')} match the manifest that ${name} signed.`)
  return { manifest, signed }
}
