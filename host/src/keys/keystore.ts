import { createCipheriv, createDecipheriv, createHmac, randomBytes, scryptSync } from 'node:crypto'
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'
import { InputError, messageOf, walletOf } from '@scholar-swarm/sdk'
import { type Address, bytesToHex } from 'viem'
import { z } from 'zod'
import { isPlayChain } from '../chain/presets.ts'
import { createOnce } from '../home/files.ts'
import type { Identity } from './identity.ts'

const hex = (bytes: number) => z.string().regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`))

/** One secret under scrypt (r = 8, p = 1) and AES-256-GCM. Every key of the home is derived from it. */
export const keystoreSchema = z.object({
  version: z.literal(1),
  logN: z.int().min(14).max(20),
  salt: hex(16),
  nonce: hex(12),
  ciphertext: hex(32),
  tag: hex(16),
})

/** Each name has a wallet and a peer id of its own, so no key holds two roles. */
export type Keys = { identity(name: string): Identity; address(name: string): Address }

class KeystoreError extends InputError {
  override readonly name = 'Keystore.Error'
}

export const keystorePath = (home: string) => join(home, 'keystore.json')
export const passphrasePath = (home: string) => join(home, 'passphrase')

function readPassphrase(path: string): string {
  try {
    return readFileSync(path, 'utf8').replace(/^\uFEFF|[\r\n]+$/g, '')
  } catch (error) {
    throw new KeystoreError(`The keystore's passphrase cannot be read: ${messageOf(error)}`, {
      fix: 'Put it in SCHOLAR_SWARM_PASSPHRASE, or the path of a file that holds it in SCHOLAR_SWARM_PASSPHRASE_FILE.',
    })
  }
}

function givenPassphrase(): string | undefined {
  const { SCHOLAR_SWARM_PASSPHRASE: text, SCHOLAR_SWARM_PASSPHRASE_FILE: file } = process.env
  return text || (file ? readPassphrase(file) : undefined)
}

/** With real money, a copy of the home must not be enough to spend it. Call it before keys are made or used for a chain. */
export function requirePassphraseApart(home: string, chainId: number): void {
  if (isPlayChain(chainId)) return
  const isInHome = (path: string) =>
    existsSync(path) && existsSync(home) && realpathSync(path).startsWith(realpathSync(home) + sep)
  const beside = [passphrasePath(home), process.env.SCHOLAR_SWARM_PASSPHRASE_FILE ?? ''].find(isInHome)
  if (beside) {
    throw new KeystoreError(
      `Chain ${chainId} holds real money, and the passphrase lies beside the keystore, in ${beside}.`,
      {
        fix: 'Move that file out of the home, and set SCHOLAR_SWARM_PASSPHRASE_FILE to its new path. The keys stay the same.',
      },
    )
  }
  if (existsSync(keystorePath(home)) || givenPassphrase() !== undefined) return
  throw new KeystoreError(
    `Chain ${chainId} holds real money, so the keys need a passphrase that is kept outside the home.`,
    {
      fix: 'Put one in SCHOLAR_SWARM_PASSPHRASE, or the path of a file that holds it in SCHOLAR_SWARM_PASSPHRASE_FILE, and run: scholar-swarm init',
    },
  )
}

function stretch(passphrase: string, salt: Buffer, logN: number): Buffer {
  return scryptSync(passphrase.normalize('NFKC'), salt, 32, { N: 2 ** logN, maxmem: 2 ** (logN + 11) })
}

/** Makes the keystore, unless there is one. With no passphrase given, it makes one up and keeps it in a file. */
export function createKeystore(home: string): 'existed' | 'given passphrase' | 'made passphrase' {
  if (existsSync(keystorePath(home))) return 'existed'
  const given = givenPassphrase()
  if (given !== undefined && given.length < 8)
    throw new KeystoreError('The passphrase is shorter than 8 characters.', { fix: 'Give a longer one.' })
  const isRandom = given === undefined && createOnce(passphrasePath(home), `${randomBytes(32).toString('base64url')}\n`)
  // Stretching guards what a person chose. It adds nothing to 256 random bits, and every command would wait for it.
  const [logN, salt, nonce] = [isRandom ? 14 : 17, randomBytes(16), randomBytes(12)]
  const passphrase = given ?? readPassphrase(passphrasePath(home))
  const cipher = createCipheriv('aes-256-gcm', stretch(passphrase, salt, logN), nonce)
  const ciphertext = Buffer.concat([cipher.update(randomBytes(32)), cipher.final()])
  const parts = Object.entries({ salt, nonce, ciphertext, tag: cipher.getAuthTag() })
  const stored = { version: 1, logN, ...Object.fromEntries(parts.map(([name, part]) => [name, part.toString('hex')])) }
  if (!createOnce(keystorePath(home), `${JSON.stringify(stored, null, 2)}\n`)) return 'existed'
  return given === undefined ? 'made passphrase' : 'given passphrase'
}

function readKeystore(path: string) {
  if (!existsSync(path)) throw new KeystoreError(`There is no keystore at ${path}.`, { fix: 'Run: scholar-swarm init' })
  try {
    return keystoreSchema.parse(JSON.parse(readFileSync(path, 'utf8').trim()))
  } catch {
    throw new KeystoreError(`${path} cannot be read, is damaged, or was written by a later release.`, {
      fix: 'Check who owns it, restore it from a backup, or upgrade. It has not been changed.',
    })
  }
}

export function unlockKeystore(home: string): Keys {
  const { logN, ...stored } = readKeystore(keystorePath(home))
  const bytes = (name: Exclude<keyof typeof stored, 'version'>) => Buffer.from(stored[name], 'hex')
  const key = stretch(givenPassphrase() ?? readPassphrase(passphrasePath(home)), bytes('salt'), logN)
  let secret: Buffer
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, bytes('nonce')).setAuthTag(bytes('tag'))
    secret = Buffer.concat([decipher.update(bytes('ciphertext')), decipher.final()])
  } catch {
    throw new KeystoreError(`The passphrase does not unlock ${keystorePath(home)}.`, {
      fix: `It is taken from SCHOLAR_SWARM_PASSPHRASE, else SCHOLAR_SWARM_PASSPHRASE_FILE, else ${passphrasePath(home)}. Correct the first of them that is set.`,
    })
  }
  const derive = (label: string) => bytesToHex(createHmac('sha256', secret).update(label).digest())
  const identity = (name: string) => ({ privateKey: derive(`wallet/${name}`), seed: derive(`peer/${name}`) })
  return { identity, address: (name) => walletOf(identity(name).privateKey).address }
}
