// One bounty on every public service at once: real processes, set up by config.toml alone.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { blobRef } from '@scholar-swarm/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { sandbox } from '../../../cli/test/cli.ts'
import { keeperHubStandIn } from '../../../contracts/test/keeperHubStandIn.ts'
import { zeroGChain } from '../../../contracts/test/zeroGChain.ts'
import { exaStandIn } from '../../../providers/test/searchServices.ts'
import { site } from '../../../providers/test/site.ts'
import { computeStandIn } from './computeStandIn.ts'
import { storageStandIn } from './storageStandIn.ts'

const fact = 'The Orlin dam stores 41 million cubic metres of water.'
const chain = await zeroGChain()
const { rpcUrl, deployment } = chain

const answer = (prompt) =>
  prompt.includes('Your task')
    ? JSON.stringify({ calls: [{ name: 'note', arguments: { claims: [{ text: fact, from: 'L1' }], done: true } }] })
    : `ANSWER: 41 million cubic metres\n${fact} [c1]`

test('a bounty runs on 0G Storage, attested 0G Compute, paid search and KeeperHub, and verifies', {
  timeout: 400_000,
}, async () => {
  const text = `${fact} It was finished in 1962, and it supplies the towns of the lower valley in dry summers.`
  const pages = await site({ '/orlin': `<title>Orlin dam</title><p>${text}</p>` })
  const exa = await exaStandIn([{ url: `${pages.url}/orlin`, title: 'Orlin dam', text }])
  const [storage, hub] = [await storageStandIn(chain), await keeperHubStandIn(chain)]
  const compute = await computeStandIn(chain, { answer })
  const catalog = `rpcUrl = "${rpcUrl}", contract = "${chain.inference.address}"`
  const box = sandbox({
    'network.json': JSON.stringify({ version: 1, name: 'stand-ins', rpcUrl, bootstrap: [], deployment }),
  })
  onTestFinished(box.dispose)
  const configure = (bootstrap) =>
    box.write({
      'home/config.toml': `
        network = { bootstrap = ${JSON.stringify(bootstrap)} }
        storage = { indexer = "${storage.indexer}", flow = "${chain.flow.address}", batchSeconds = 3600, mirrorMemory = true }
        keeperHub = { url = "${hub.baseUrl}", roles = ["planner", "keeper"] }
        x402 = { searchPrice = 0.01, bountyBudget = 1 }
        search = { allowHosts = ["${pages.host}"], exa = { url = "${exa.url}" } }
        [models]
        engine = "lexical"
        zeroG = { ${catalog} }
        researcher.zeroG = { via = "direct", ${catalog} }
        synthesizer.zeroG = { via = "direct", ${catalog} }`,
    })
  const env = {
    HF_HUB_OFFLINE: '1',
    XDG_CACHE_HOME: box.folder,
    EXA_API_KEY: 'exa-key',
    ZERO_G_API_KEY: compute.key,
    KEEPERHUB_API_KEY: hub.apiKey,
  }
  async function start(role, ...flags) {
    const node = box.start(['node', '--role', role, '--metrics', 'off', '--json', ...flags], { env })
    await node.said(/^\{"node".*\n/)
    return { ...node, ...JSON.parse(node.output.stdout) }
  }

  configure([])
  const { wallets } = await box.json(['init', '--join', 'network.json'])
  for (const [role, address] of Object.entries(wallets))
    await chain.fund(address, { poster: 100_000_000n, researcher: 1_000_000n, planner: 1_000_000n }[role])
  configure([(await start('relay', '--listen', '/ip4/127.0.0.1/tcp/0')).bootstrap].flat())
  const [researcher, ...others] = await Promise.all([
    ...['researcher', 'planner', 'critic', 'synthesizer', 'keeper'].map((role) => start(role)),
    start('librarian', '--search', 'exa'),
  ])

  const question = 'How much water does the Orlin dam store?'
  const posted = await box.run(['research', question, '--attested', 'enclave', '--out', 'bundle', '--json'])
  const result = JSON.parse(posted.stdout || '{}')
  expect(
    result,
    [posted, researcher.output, ...others.map(({ output }) => output)].map(({ stderr }) => stderr).join(),
  ).toMatchObject({ status: 'answered' })
  expect(result.report.markdown).toContain('41 million cubic metres')

  // The bundle comes back from 0G Storage by its id alone.
  const audit = await box.json(['verify', result.bounty])
  expect(audit).toMatchObject({ sound: true, bounty: result.bounty })
  expect(audit.checked).toContain('The chain shows the same settlement.')
  expect(new Set(audit.inference.map(({ author }) => author))).toEqual(
    new Set([wallets.researcher, wallets.synthesizer]),
  )
  for (const reply of audit.inference)
    expect(reply).toMatchObject({ signer: 'acknowledged', reply: 'matches', request: 'matches', ran: 'enclave' })

  const record = JSON.parse(readFileSync(join(box.folder, 'bundle/evidence/record.json'), 'utf8'))
  expect(hub.sent).toContain(record.settlement.transactions.at(-1).hash)

  const { ledger } = await chain.member()
  const takings = await ledger.balance(deployment.token, wallets.librarian, { signal: new AbortController().signal })
  expect(exa.requests.length).toBeGreaterThan(0)
  expect(takings).toBeGreaterThanOrEqual(10_000n * BigInt(exa.requests.length))

  // No worker had uploaded anything yet, so the bounty waited for none. A node that stops uploads all it has at once.
  const sentBy = async (address) =>
    (await storage.submissions()).filter(({ sender }) => sender.toLowerCase() === address)
  expect([(await sentBy(wallets.poster)).length, (await storage.submissions()).length]).toEqual([1, 1])
  researcher.child.kill('SIGTERM')
  const stopped = await researcher.done
  expect(stopped.code).toBe(0)
  const { artifact } = record.messages.find(
    ({ from, body }) => from === wallets.researcher && body.type === 'work',
  ).body
  // What is stored is the whole finding, with the passages that were read, which a bundle leaves out.
  const holdsFinding = (pack) =>
    Array.from(pack.toString('latin1').matchAll(/\{"version":2,"content":\{"claims"/g)).some(
      ({ index }) => blobRef(pack.subarray(index, index + artifact.length)).root === artifact.root,
    )
  expect((await storage.stored()).filter(holdsFinding)).toHaveLength(1)
  const [, mirrored] = await sentBy(wallets.researcher)
  expect(`${await storage.valueAt(`0x${mirrored.tags.slice(66)}`, result.bounty)}`).toContain('/orlin')

  const said = [posted, stopped, ...others.map(({ output }) => output)]
    .map(({ stdout, stderr }) => stdout + stderr)
    .join()
  for (const secret of ['Upload options', compute.key, hub.apiKey]) expect(said).not.toContain(secret)
})
