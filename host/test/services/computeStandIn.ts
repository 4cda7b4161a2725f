// A 0G Compute provider's broker and the router in front of it, listed in the catalog on the chain.
import { createHash, randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { encodeFunctionData, keccak256, toBytes, verifyMessage } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { listen } from '../../../contracts/src/local/host.ts'

const sha256 = (text) => createHash('sha256').update(text).digest('hex')
export const newAccount = () => privateKeyToAccount(generatePrivateKey())

/** What `0g-compute-cli inference get-secret` prints. */
export async function secretFor(provider, expiresAt = 0) {
  const user = newAccount()
  const token = { address: user.address, provider, timestamp: Date.now(), expiresAt, nonce: '1', generation: 0 }
  const json = JSON.stringify({ ...token, tokenId: 0 })
  return `app-sk-${btoa(`${json}|${await user.signMessage({ message: { raw: keccak256(toBytes(json)) } })}`)}`
}

export async function computeStandIn({ stack, send, inference }, { relayed = false, answer = () => 'Hello.' } = {}) {
  const [provider, signer] = [newAccount(), newAccount()]
  const model = `model-${randomUUID()}`
  /** `statuses` are answered first. `signer`, `text`, `rewrites` and `forgets` change what is signed. */
  const faults = { statuses: [] }
  const signatures = new Map()
  const heard = []

  async function isAuthorised(header = '') {
    const [json, signature] = atob(header.replace('Bearer app-sk-', '')).split('|')
    const token = JSON.parse(json)
    const message = { raw: keccak256(toBytes(json)) }
    return token.provider === provider.address && verifyMessage({ address: token.address, message, signature })
  }

  async function complete(request) {
    const key = randomUUID()
    const content = answer(JSON.parse(request).messages.at(-1).content)
    const choices = [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }]
    const usage = { prompt_tokens: 11, completion_tokens: 7 }
    // Spaced out, so that only the raw bytes match the signature.
    const reply = JSON.stringify({ id: `chatcmpl-${key}`, model, choices, usage }, null, 1)
    const relay = relayed ? `:centralized:aliyun:${sha256('certificate')}` : ''
    const text = faults.text ?? `${sha256(faults.rewrites ? `${request} ` : request)}:${sha256(reply)}${relay}`
    const { address, signMessage } = faults.signer ?? signer
    const signed = { text, signature: await signMessage({ message: text }), signing_address: address }
    // The first look is always too early.
    if (!faults.forgets) signatures.set(key, [undefined, { ...signed, signing_algo: 'ecdsa' }])
    return { key, reply }
  }

  async function route({ method, url, headers }, body) {
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1')
    if (pathname === '/router/v1/models') return [200, { data: [{ id: model, context_length: 32_768 }] }]
    if (pathname === '/v1/quote') return [200, { quote: '0400', report_data: btoa(signer.address) }]
    if (pathname.startsWith('/v1/proxy/signature/') && searchParams.get('model') === model) {
      const signed = signatures.get(pathname.split('/').at(-1))?.shift()
      return signed ? [200, signed] : [404, { error: 'chat_id_not_found' }]
    }
    if (method !== 'POST') return [404, {}]
    heard.push({ headers, body: JSON.parse(body) })
    const status = faults.statuses.shift()
    if (status) return [status, { error: { message: `status ${status}` } }, { 'retry-after': '0' }]
    if (pathname === '/v1/proxy/chat/completions' && (await isAuthorised(headers.authorization).catch(() => false))) {
      const { key, reply } = await complete(body)
      return [200, reply, { 'zg-res-key': key }]
    }
    if (pathname === '/router/v1/chat/completions' && headers.authorization === 'Bearer sk-router') {
      const { reply } = await complete(JSON.stringify({ ...JSON.parse(body), verify_tee: undefined }))
      return [200, { ...JSON.parse(reply), x_0g_trace: { provider: provider.address, tee_verified: true } }]
    }
    return [401, { error: { message: 'invalid key' } }]
  }

  const server = createServer(async (request, response) => {
    const [status, body, headers] = await route(request, await readText(request))
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  stack.defer(() => server.close().closeAllConnections())
  const url = `http://127.0.0.1:${await listen(server)}`

  function list(changes = {}) {
    const service = {
      provider: provider.address,
      serviceType: 'chatbot',
      url,
      inputPrice: 1n,
      outputPrice: 1n,
      updatedAt: 0n,
      model,
      // Relays carry this label too.
      verifiability: 'TeeML',
      additionalInfo: JSON.stringify(relayed ? { TargetSeparated: true, ProviderType: 'centralized' } : {}),
      teeSignerAddress: signer.address,
      teeSignerAcknowledged: true,
      ...changes,
    }
    return send({
      to: inference.address,
      data: encodeFunctionData({ ...inference, functionName: 'list', args: [service] }),
    })
  }
  await list()
  return {
    model,
    provider,
    signer,
    faults,
    heard,
    list,
    router: `${url}/router/v1`,
    key: await secretFor(provider.address),
  }
}
