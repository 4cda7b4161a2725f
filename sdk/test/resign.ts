import { manifestDigest } from '../src/audit/bundle.ts'
import { jsonFile } from '../src/audit/files.ts'
import { keccak } from '../src/crypto/hash.ts'

/** A bundle that a dishonest poster has edited and signed again. */
export function resign(bundle, wallet, path, edit) {
  const text = (file) => new TextDecoder().decode(bundle.get(file))
  const edited = new Map(bundle).set(path, new TextEncoder().encode(edit(text(path))))
  const { signature: _, ...manifest } = JSON.parse(text('manifest.json'))
  manifest.files[path] = keccak(edited.get(path))
  manifest.poster = wallet.address
  return edited.set('manifest.json', jsonFile({ ...manifest, signature: wallet.sign(manifestDigest(manifest)) }))
}

export const inRecord = (change) => (json) => {
  const record = JSON.parse(json)
  change(record)
  return JSON.stringify(record)
}
