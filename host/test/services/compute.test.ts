import { zeroGChat } from '@scholar-swarm/providers/zerog-compute'
import { attestationChecker, describeInference, verifyBundle } from '@scholar-swarm/sdk'
import { plainRoles, testSwarm } from '@scholar-swarm/sdk/testing'
import { describe, expect, onTestFinished, test } from 'vitest'
import { zeroGChain } from '../../../contracts/test/zeroGChain.ts'
import { modelsConfigSchema } from '../../src/config/models.ts'
import { openCatalog, planCompute } from '../../src/engines/zeroGCompute.ts'
import { computeStandIn, newAccount, secretFor } from './computeStandIn.ts'

const { signal } = new AbortController()
const chain = await zeroGChain()
const location = { rpcUrl: chain.rpcUrl, contract: chain.inference.address }
const catalog = openCatalog(location)
const request = { system: 'Be brief.', user: 'Say hello.', maxTokens: 20 }
const check = (attestation, when = 'now') => attestationChecker(catalog, when, signal)(attestation)

function plan(key, { via = 'direct', enclaveOnly, ...more } = {}) {
  const settings = modelsConfigSchema.parse({ ...more, zeroG: { ...location, via, enclaveOnly, ...more.zeroG } })
  return planCompute(settings, settings.zeroG, { ZERO_G_API_KEY: key }, signal)
}

async function open(apiKey, settings?) {
  const { zeroG, ...planned } = await plan(apiKey, settings)
  return zeroGChat({ ...planned, ...zeroG, apiKey, catalog, retryMs: 1 })
}

const good = { signer: 'acknowledged', reply: 'matches', request: 'matches', ran: 'enclave' }
const unsigned = { signer: 'unsigned', reply: 'unsigned', request: 'unsigned', ran: 'unknown' }

test.each([
  ['an enclave', {}, {}, good],
  ['a relay under a TeeML label', { relayed: true }, {}, { ...good, ran: 'relayed' }],
  ['a broker that rewrites the request', {}, { rewrites: true }, { ...good, request: 'differs' }],
  ['a signer that only names itself', {}, { signer: newAccount() }, { ...good, signer: 'unknown', ran: 'unknown' }],
  [
    'a signature over other hashes',
    {},
    { text: `${'a'.repeat(64)}:${'b'.repeat(64)}` },
    { ...good, reply: 'differs', request: 'differs' },
  ],
  ['a signature in another format', {}, { text: 'zg-sig-v1/abc' }, unsigned],
  ['a signature that was forgotten', {}, { forgets: true }, unsigned],
  ['a rate limit and a bad gateway', {}, { statuses: [429, 502] }, good],
])('direct: %s', async (_, options, faults, expected) => {
  const service = await computeStandIn(chain, options)
  Object.assign(service.faults, faults)
  const chat = await open(service.key)
  expect(chat).toMatchObject({ id: service.model, attests: options.relayed ? 'signed' : 'enclave' })
  const { text, usage, attestation } = await chat.complete(request, { signal })
  expect({ text, usage }).toEqual({ text: 'Hello.', usage: { inputTokens: 11, outputTokens: 7 } })
  expect(await check(attestation)).toEqual(expected)
  expect(service.heard.at(-1).body.stream).toBeUndefined()
  expect(JSON.stringify(attestation)).not.toContain(service.key)
})

test('through the router, the signer holds and the edited reply does not', async () => {
  const service = await computeStandIn(chain)
  const chat = await open('sk-router', { via: 'router', endpoint: service.router, enclaveOnly: true })
  expect(chat).toMatchObject({ id: service.model, contextTokens: 32_768, attests: undefined })
  const { attestation } = await chat.complete(request, { signal })
  expect(await check(attestation)).toEqual({ ...good, reply: 'differs', request: 'differs' })
  expect(service.heard[0]).toMatchObject({
    headers: { 'x-0g-provider-trust-mode': 'private' },
    body: { verify_tee: true },
  })
})

test('a revoked signer still counts for an audit, and no longer for a critic', async () => {
  const service = await computeStandIn(chain)
  const { attestation } = await (await open(service.key)).complete(request, { signal })
  await service.list({ teeSignerAddress: newAccount().address })
  expect((await check(attestation, 'then')).signer).toBe('acknowledged')
  expect((await check(attestation, 'now')).signer).toBe('unknown')
})

test('a model in an enclave of its own signs with its own key', async () => {
  const service = await computeStandIn(chain)
  service.faults.signer = newAccount()
  await service.list({
    additionalInfo: JSON.stringify({ TargetSeparated: true, TargetTeeAddress: service.faults.signer.address }),
  })
  expect(await check((await (await open(service.key)).complete(request, { signal })).attestation)).toEqual(good)
})

test('an outage, an empty account and bad settings are named errors', async () => {
  const service = await computeStandIn(chain, { relayed: true })
  const chat = await open(service.key)
  for (const [statuses, tries] of [
    [[402], 1],
    [Array(5).fill(503), 6],
  ]) {
    service.faults.statuses = statuses
    await expect(chat.complete(request, { signal })).rejects.toMatchObject({ name: 'Models.ChatFailedError' })
    expect(service.heard).toHaveLength(tries)
  }
  await expect(plan(undefined)).rejects.toThrow('ZERO_G_API_KEY is not set')
  await expect(plan('sk-router')).rejects.toThrow('starts with app-sk-')
  await expect(plan(await secretFor(service.provider.address, 1))).rejects.toThrow('has expired')
  await expect(plan(service.key, { model: 'other' })).rejects.toThrow('not other')
  await expect(plan(service.key, { enclaveOnly: true })).rejects.toThrow('does not run in an enclave')
  await expect(plan(service.key, { zeroG: { contract: chain.flow.address } })).rejects.toThrow('cannot be read')
  await service.list({ teeSignerAcknowledged: false })
  await expect(plan(service.key)).rejects.toThrow('no acknowledged chat service')
})

describe('terms that require attested inference', () => {
  const asking = (role, method) => ({
    ...role,
    async [method](input, context) {
      await context.models.chat.complete(request, context)
      return role[method](input, context)
    },
  })

  /** The replies are real, and made beforehand, so that the swarm's clock waits for nothing. */
  async function run({ service, alter = (reply) => reply, attested = 'enclave', attests, isPrivate, ...options }) {
    const real = await open(service.key)
    const reply = alter(await real.complete(request, { signal }))
    const record = await catalog.recordOf(reply.attestation.service, { signal })
    const swarm = await testSwarm({
      models: { chat: { ...real, attests: attests ?? real.attests, complete: async () => reply } },
      catalog: { recordOf: async () => record },
      documents: { dams: 'Dams store water.' },
      roles: {
        planner: asking(plainRoles.planner, 'plan'),
        researcher: asking(plainRoles.researcher, 'research'),
        critic: asking(plainRoles.critic, 'review'),
        synthesizer: asking(plainRoles.synthesizer, 'write'),
      },
      ...options,
    })
    onTestFinished(swarm.stop)
    const finished = await swarm.research('What do dams store?', { hiring: { attested }, private: isPrivate })
    return { ...finished, swarm, text: [...finished.bundle.values()].map((bytes) => Buffer.from(bytes)).join() }
  }

  test("every role's replies are in the bundle, and the audit reports each part", async () => {
    const { result, bundle } = await run({ service: await computeStandIn(chain) })
    expect(result.status).toBe('answered')
    const audit = await verifyBundle(bundle, { catalog: async () => catalog })
    expect(audit.faults).toEqual([])
    expect(audit.inference).toMatchObject([{ ...good, request: 'withheld' }, good, good, good])
    const offline = await verifyBundle(bundle)
    expect(describeInference(offline.inference)[0]).toContain('no chain confirmed')
    expect(offline.unchecked.join()).toContain('Whether 0G acknowledged')
  })

  test('a private bounty keeps no prompt, and a long one makes room for the work', async () => {
    const service = await computeStandIn(chain)
    const long = (reply) => ({ ...reply, attestation: { ...reply.attestation, request: 'A'.repeat(600_000) } })
    for (const options of [{ isPrivate: true }, { alter: long }]) {
      const { inference } = await verifyBundle((await run({ service, ...options })).bundle)
      expect(inference.map(({ request, reply }) => `${request} ${reply}`)).toEqual(Array(4).fill('withheld matches'))
    }
  })

  test('critics refuse a reply whose signer only the worker vouches for', async () => {
    const service = await computeStandIn(chain)
    service.faults.signer = newAccount()
    function forge(reply) {
      reply.attestation.service.teeSignerAddress = service.faults.signer.address.toLowerCase()
      return reply
    }
    const { result, text } = await run({ service, alter: forge })
    expect(result.report.markdown).toContain('approved 0 of 2 claims')
    expect(text).toContain('a reply was not signed by a signer that 0G has acknowledged')
  })

  test('critics refuse work that comes with no reply', async () => {
    function tamper(turn, honest) {
      honest(turn)
      for (const statement of turn.effects.statements) statement.attestations = []
    }
    const roles = { researcher: { ...asking(plainRoles.researcher, 'research'), tamper } }
    expect((await run({ service: await computeStandIn(chain), roles })).text).toContain(
      'comes with no reply from a model',
    )
  })

  test('a relayed model meets "signed", does not bid for "enclave", and gives back what it should not have won', async () => {
    const service = await computeStandIn(chain, { relayed: true })
    expect((await run({ service, attested: 'signed' })).result.status).toBe('answered')
    expect((await run({ service })).text).not.toContain('"type": "bid"')
    expect((await run({ service, attests: 'enclave' })).swarm.warnings.join()).toContain('did not run in an enclave')
  })

  test('a critic that cannot read the catalog recuses itself', async () => {
    expect((await run({ service: await computeStandIn(chain), catalog: undefined })).text).toContain(
      'cannot read 0G Compute',
    )
  })
})
