// A network file says where a swarm is. An invitation is the same thing as one word, to paste.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync, inflateSync } from 'node:zlib'
import { Deployment } from '@scholar-swarm/contracts'
import { parsePeer } from '@scholar-swarm/mesh'
import { decodeText } from '@scholar-swarm/providers/documents'
import { InputError, messageOf } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { httpUrlSchema } from '../config/search.ts'
import { replaceFile } from '../home/files.ts'
import { homeFolder } from '../home/folders.ts'
import { explainIssues } from '../text/explainIssues.ts'

const maxBytes = 64 * 1024
const invitationPattern = /^swarm(\d+)_([\w-]*)$/

const url = httpUrlSchema.max(2000).regex(/^[!-~]+$/, 'must be plain ASCII')

export const networkFileSchema = z.strictObject({
  version: z.literal(1, 'must be 1. If it is higher, upgrade Scholar Swarm'),
  name: z.string().regex(/^[\w.-]{1,40}$/, 'must be up to 40 letters, digits, dots and dashes'),
  rpcUrl: url,
  /** Hands out gas and play money. */
  faucetUrl: url.optional(),
  /** The relays, as multiaddrs that end in a peer id. */
  bootstrap: z.array(z.string().max(300)).max(16),
  deployment: Deployment,
})
export type NetworkFile = z.infer<typeof networkFileSchema>

class NetworkFileError extends InputError {
  override readonly name = 'Network.FileError'
}

export function checkNetwork(value: unknown, source: string): NetworkFile {
  const parsed = networkFileSchema.safeParse(value)
  if (!parsed.success) {
    throw new NetworkFileError(`${source} cannot be used.${explainIssues(networkFileSchema, parsed.error)}`, {
      fix: 'Correct it, or ask whoever runs the network for a new one.',
    })
  }
  for (const peer of parsed.data.bootstrap) parsePeer(peer)
  return parsed.data
}

/** Where a home that hosts a devnet keeps its invitation. */
export const devnetInvitationPath = () => join(homeFolder(), 'devnet', 'invitation.txt')

export function invitationTo(network: NetworkFile): string {
  return `swarm1_${deflateSync(JSON.stringify(networkFileSchema.parse(network))).toString('base64url')}`
}

/** Mail and chat programs wrap a long word, and people quote it. */
const unwrapped = (text: string) => text.replace(/[\s"'`<>]/g, '')

function fromInvitation(text: string): NetworkFile {
  const [, version, packed = ''] = invitationPattern.exec(unwrapped(text)) ?? []
  if (version !== '1') {
    throw new NetworkFileError(`The invitation is of version ${version}, and this release reads version 1.`, {
      fix: 'Upgrade Scholar Swarm.',
    })
  }
  let value: unknown
  try {
    // The compressed form ends in a checksum.
    value = JSON.parse(inflateSync(Buffer.from(packed, 'base64url'), { maxOutputLength: maxBytes }).toString())
  } catch {
    throw new NetworkFileError('The invitation is cut short or has been altered.', { fix: 'Copy all of it again.' })
  }
  return checkNetwork(value, 'The invitation')
}

/** Reads a network file, or a file that holds an invitation. */
export async function readNetworkFile(path: string): Promise<NetworkFile> {
  const refuse = (cause: string) =>
    new NetworkFileError(`The network file ${path} cannot be read: ${cause}`, {
      fix: 'Get the invitation or the file again, and run: scholar-swarm init --join INVITATION',
    })
  let text: string
  try {
    if (statSync(path).size > maxBytes) throw new Error(`it is larger than ${maxBytes / 1024} KiB.`)
    text = await decodeText(readFileSync(path))
  } catch (error) {
    throw refuse(messageOf(error))
  }
  if (invitationPattern.test(unwrapped(text))) return fromInvitation(text)
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    // The parser's own message may quote the text.
    const [place] = /\(line \d+ column \d+\)/.exec(messageOf(error)) ?? []
    throw refuse(`it is neither valid JSON${place ? ` ${place}` : ''} nor an invitation.`)
  }
  return checkNetwork(value, path)
}

export async function readInvitationOrFile(given: string): Promise<NetworkFile> {
  if (invitationPattern.test(unwrapped(given))) return fromInvitation(given)
  if (existsSync(given)) return readNetworkFile(given)
  throw new NetworkFileError(`"${given.slice(0, 60)}" is neither an invitation nor a file.`, {
    fix: 'An invitation starts with swarm1_. `scholar-swarm devnet` and `scholar-swarm deploy` print one.',
  })
}

export function writeNetworkFile(path: string, network: NetworkFile): void {
  replaceFile(path, `${JSON.stringify(network, null, 2)}\n`)
}
