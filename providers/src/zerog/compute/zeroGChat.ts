import { setTimeout as sleep } from 'node:timers/promises'
import { type Attestation, type Attested, attestationSchema, type ChatModel } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { endpointUrl } from '../../models/chat/address.ts'
import { parseJson } from '../../models/chat/errors.ts'
import type { Post } from '../../models/chat/exchange.ts'
import { type ChatOptions, openAiChat } from '../../models/chat/openAi.ts'
import type { Catalog, Service } from './catalog.ts'
import { providerOf } from './discover.ts'

const maxReplyBytes = 4 << 20
const maxQuoteBytes = 64 << 10
const signatureTries = 6
const lookupMs = 10_000
const catalogFreshMs = 60_000
/** A provider allows each user five. */
const atOnce = 4

export type ZeroGChatOptions = Omit<ChatOptions, 'post'> & {
  apiKey: string
  via: 'direct' | 'router'
  catalog: Catalog
  attests?: Attested
  /** Has the router use only models that run in an enclave. That is the router's word. */
  enclaveOnly?: boolean
}

const replySchema = z.object({
  id: z.string().max(300).optional().catch(undefined),
  x_0g_trace: z.object({ provider: z.string() }).optional().catch(undefined),
})

async function readAtMost(response: Response, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    if (size > maxBytes) throw new RangeError(`the reply is larger than ${maxBytes} bytes`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** A model on 0G Compute. Each reply comes with its raw bytes and, if the provider gives one, its signature. */
export function zeroGChat(options: ZeroGChatOptions): ChatModel {
  const { via, catalog, attests, retryMs = 500 } = options
  const ownProvider = via === 'direct' ? providerOf(options.apiKey) : undefined
  const quotes = new Map<string, string | undefined>()
  let listing: { services: Service[]; atMs: number } | undefined

  async function serviceOf(provider: string | undefined, signal: AbortSignal): Promise<Service | undefined> {
    if (!listing || Date.now() - listing.atMs > catalogFreshMs) {
      const services = await catalog.chatServices(signal).catch(() => undefined)
      if (services) listing = { services, atMs: Date.now() }
    }
    return listing?.services.find((service) => service.provider === provider?.toLowerCase())
  }

  /** Asks the provider something that needs no key. */
  async function lookUp(url: URL, signal: AbortSignal): Promise<string | undefined> {
    try {
      const limited = AbortSignal.any([signal, AbortSignal.timeout(lookupMs)])
      const response = await fetch(url, { redirect: 'manual', signal: limited })
      const text = `${await readAtMost(response, maxQuoteBytes)}`
      return response.ok ? text : undefined
    } catch {
      return undefined
    }
  }

  /** It is made after the reply has been sent, and forgotten some minutes later. */
  async function signatureOf({ url, model }: Service, chatId: string, signal: AbortSignal) {
    const place = endpointUrl(url, `v1/proxy/signature/${encodeURIComponent(chatId)}`)
    place.searchParams.set('model', model)
    for (let attempt = 1; attempt <= signatureTries && !signal.aborted; attempt++) {
      const text = await lookUp(place, signal)
      // Its `signing_address` is dropped here. Only the chain says who may sign.
      if (text) return attestationSchema.shape.signed.safeParse(parseJson(text)).data
      await sleep(retryMs * attempt * 0.5)
    }
    return undefined
  }

  async function attest(request: string, reply: Buffer, headers: Headers, signal: AbortSignal): Promise<Attestation> {
    const { id, x_0g_trace: trace } = replySchema.safeParse(parseJson(`${reply}`)).data ?? {}
    const chatId = headers.get('zg-res-key')?.slice(0, 300) ?? id?.replace(/^chatcmpl-/, '')
    const raw = {
      route: via,
      chatId,
      request: Buffer.from(request).toString('base64'),
      reply: reply.toString('base64'),
    }
    const service = await serviceOf(ownProvider ?? trace?.provider, signal)
    if (!service || !chatId) return raw
    const signed = await signatureOf(service, chatId, signal)
    const signer = service.teeSignerAddress
    if (!quotes.has(signer)) quotes.set(signer, await lookUp(endpointUrl(service.url, 'v1/quote'), signal))
    // A reply that was paid for is used even if its provider's record is not fit to keep.
    return attestationSchema.safeParse({ ...raw, signed, service, quote: quotes.get(signer) }).data ?? raw
  }

  const post: Post = async (url, init, signal) => {
    const body = via === 'router' ? JSON.stringify({ ...JSON.parse(init.body), verify_tee: true }) : init.body
    const trust = via === 'router' && options.enclaveOnly ? { 'x-0g-provider-trust-mode': 'private' } : undefined
    const response = await fetch(url, { ...init, body, headers: { ...init.headers, ...trust } })
    if (!response.ok) return { response }
    const reply = await readAtMost(response, maxReplyBytes)
    return { response: new Response(reply), attestation: await attest(body, reply, response.headers, signal) }
  }

  return Object.assign(openAiChat({ ...options, callsAtOnce: options.callsAtOnce ?? atOnce, post }), { attests })
}
