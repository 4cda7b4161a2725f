// Which provider and model to talk to. No model's name is written here: they come and go.
import { type Attested, InputError, isListedAsEnclave } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { parseJson } from '../../models/chat/errors.ts'
import { listModels } from '../../models/chat/listModels.ts'
import type { Catalog } from './catalog.ts'

const keyPrefix = 'app-sk-'
const routerMs = 10_000

export type Discovered = { baseUrl: string; model: string; contextTokens?: number; attests?: Attested }

const tokenSchema = z.object({ provider: z.string(), expiresAt: z.number() })

/** A direct key is a signed token, made out to one provider. */
export function providerOf(apiKey: string): string {
  const decoded = Buffer.from(apiKey.slice(keyPrefix.length), 'base64').toString()
  const token = tokenSchema.safeParse(parseJson(decoded.slice(0, decoded.lastIndexOf('|')))).data
  const fix = 'Make one with: 0g-compute-cli inference get-secret'
  if (!apiKey.startsWith(keyPrefix) || !token)
    throw new InputError(`A key for direct use of 0G Compute starts with ${keyPrefix} and names its provider.`, {
      fix: `${fix}. For a key that starts with sk-, set via = "router".`,
    })
  if (token.expiresAt > 0 && token.expiresAt < Date.now())
    throw new InputError('The key for 0G Compute has expired.', { fix })
  return token.provider.toLowerCase()
}

export async function discoverDirect(
  { catalog, apiKey, model }: { catalog: Catalog; apiKey: string; model?: string },
  signal: AbortSignal,
): Promise<Discovered> {
  const provider = providerOf(apiKey)
  const services = await catalog.chatServices(signal)
  const service = services.find((each) => each.provider === provider)
  if (service && (model ?? service.model) === service.model) {
    const baseUrl = `${service.url.replace(/\/+$/, '')}/v1/proxy`
    return { baseUrl, model: service.model, attests: isListedAsEnclave(service) ? 'enclave' : 'signed' }
  }
  const offers = services.slice(0, 8).map((each) => `${JSON.stringify(each.model)} from ${each.provider}`)
  throw new InputError(
    service
      ? `The key's provider serves ${JSON.stringify(service.model)}, not ${model}.`
      : `0G Compute lists no acknowledged chat service of the key's provider, ${provider}.`,
    { fix: `Make a key for one that it lists: ${offers.join(', ') || 'there are none on this chain'}.` },
  )
}

/** The router edits each reply, so its bytes no longer match what was signed, and it attests nothing. */
export async function discoverRouted(
  { baseUrl, model }: { baseUrl: string; model?: string },
  signal: AbortSignal,
): Promise<Discovered> {
  const served = (await listModels({ baseUrl }, { signal, timeoutMs: routerMs })) ?? []
  const found = model ? served.find(({ id }) => id === model) : served.length === 1 ? served[0] : undefined
  if (found) return { baseUrl, model: found.id, contextTokens: found.contextTokens }
  throw new InputError(model ? `0G's router has no model named ${model}.` : "0G's router needs the name of a model.", {
    fix: `Name one with --model: ${
      served
        .slice(0, 12)
        .map(({ id }) => id)
        .join(', ') || 'it lists none'
    }.`,
  })
}
