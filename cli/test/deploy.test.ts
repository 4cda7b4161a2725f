// The presets, against anvil with 0G's chain ids and quirks. Every command names the stand-in with --rpc.
import { renameSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { parseEther, parseTransaction, toHex } from 'viem'
import { expect, onTestFinished, test } from 'vitest'
import { bytecode } from '../../contracts/src/bytecode.generated.ts'
import { startAnvil } from '../../contracts/src/local/anvil.ts'
import { listen } from '../../contracts/src/local/host.ts'
import { jsonRpc } from '../../contracts/src/rpc/jsonRpc.ts'
import { faultyNode, refusal } from '../../contracts/test/proxy.ts'
import { presetNamed } from '../../host/src/chain/presets.ts'
import { unlockKeystore } from '../../host/src/keys/keystore.ts'
import { scratchHome } from './scratchHome.ts'

async function standIn(name) {
  const { chainId, registries } = presetNamed(name)
  const anvil = await startAnvil(['--chain-id', `${chainId}`, '--base-fee', '7'])
  const rpc = jsonRpc(anvil.url)
  onTestFinished(() => rpc.close() ?? anvil.stop())
  const install = async (address, data) =>
    rpc.call('anvil_setCode', [address, await rpc.call('eth_call', [{ data }, 'latest'])])
  await install(registries.identity, bytecode.IdentityRegistry)
  await install(registries.reputation, bytecode.ReputationRegistry + registries.identity.slice(2).padStart(64, '0'))

  const chain = { sent: 0, allowed: Number.POSITIVE_INFINITY }
  const url = await faultyNode(rpc, {
    eth_gasPrice: () => toHex(4_000_000_000n),
    eth_maxPriorityFeePerGas: () => '0x1',
    async eth_sendRawTransaction([raw], forward) {
      if (parseTransaction(raw).maxPriorityFeePerGas < 2_000_000_000n)
        throw refusal('transaction gas price below minimum: gas tip cap 1, minimum needed 2000000000')
      if (chain.sent >= chain.allowed) throw refusal('insufficient funds for gas * price + value')
      const hash = await forward()
      chain.sent++
      await rpc.call('evm_mine')
      return hash
    },
  })
  const box = scratchHome({ 'home/config.toml': '[models]\nengine = "lexical"\n' })
  await box.json(['init'])
  const deployer = unlockKeystore(box.home).address('deployer')
  const fund = (coins) => rpc.call('anvil_setBalance', [deployer, toHex(parseEther(coins))])
  return { box, chain, deployer, fund, install, registries, on: ['--network', name, '--rpc', url] }
}

test('on the testnet, doctor says what to fund, deploy resumes and repeats, and its relay can be joined', async () => {
  const { box, chain, deployer, fund, registries, on } = await standIn('0g-testnet')
  const before = await box.run(['doctor', ...on])
  expect(before.stdout).toContain('scholar-swarm deploy --network 0g-testnet')
  const [, amount] = new RegExp(`Send ([\\d.]+) 0G to ${deployer}. https://faucet.0g.ai`).exec(before.stdout)
  expect(Number(amount)).toBeLessThan(0.1)
  expect(before.code).toBe(1)
  expect(await box.run(['deploy', ...on])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Send ${amount} 0G`),
  })

  await fund(amount)
  chain.allowed = 2
  const limited = ['deploy', ...on, '--entry-limit', '5', '--limit-period', '7d']
  expect((await box.run(limited)).code).toBe(1)
  chain.allowed = 9
  const { deployment } = await box.json(limited)
  const rateLimits = { entries: 5, proposals: 0, periodSeconds: 604_800 }
  expect(deployment).toMatchObject({ chainId: 16602, identityRegistry: registries.identity, rateLimits })
  expect((await box.run([...limited, '--proposal-limit', '1'])).stderr).toContain('deployed with other limits')

  const free = createServer()
  const port = await listen(free)
  free.close()
  const again = await box.json(['deploy', ...on, '--host', '127.0.0.1', '--mesh-port', `${port}`, '--out', 'ours.json'])
  expect(again).toMatchObject({ reused: true, deployment })
  expect(chain.sent).toBe(7)

  await box.json(['init', '--join', 'ours.json'])
  await box.start(['node', '--role', 'relay', '--metrics', 'off']).said(/relay is ready/)
  const after = await box.run(['doctor', '--role', 'planner'])
  expect(after.stdout).toMatch(/FAIL +funds +planner has 0 0G.*\n +Fix: Send [\d.]+ 0G/)
  expect(after.stdout).toMatch(/ok +peers +A relay answers/)
})

test('doctor examines the chain at --rpc, with no preset and no network', async () => {
  const { box, deployer, on } = await standIn('0g-testnet')
  const { code, stdout } = await box.run(['doctor', '--role', 'planner', '--rpc', on.at(-1)])
  expect(stdout).toMatch(new RegExp(`Chain 16602 answers.*Send [\\d.]+ 0G to ${deployer}`, 's'))
  expect(code).toBe(1)
  expect((await box.run(['doctor', '--role', 'planner', '--rpc', 'nonsense'])).stderr).toContain('is not a URL')
})

test('on the mainnet, nothing is spent without a yes', async () => {
  const { box, chain, fund, install, on } = await standIn('0g-mainnet')
  const token = `0x${'4'.repeat(40)}`
  await Promise.all([fund('1'), install(token, bytecode.PlayToken)])
  expect((await box.run(['deploy', ...on, '--token', token, '--yes'])).stderr).toContain('beside the keystore')
  const env = { SCHOLAR_SWARM_PASSPHRASE_FILE: join(box.folder, 'passphrase') }
  renameSync(join(box.home, 'passphrase'), env.SCHOLAR_SWARM_PASSPHRASE_FILE)
  const [run, json] = [box.run, box.json].map((command) => (args) => command(args, { env }))
  expect(await run(['deploy', ...on])).toMatchObject({ code: 2, stderr: expect.stringContaining('--token') })
  const refused = { code: 2, stderr: expect.stringMatching(/real money.*--yes/s) }
  expect(await run(['deploy', ...on, '--token', token])).toMatchObject(refused)
  expect(chain.sent).toBe(0)

  const { invitation } = await json(['deploy', ...on, '--token', token, '--yes'])
  expect(await json(['init', '--join', invitation])).toMatchObject({ playMoney: false })
  expect(await run(['node', '--role', 'researcher'])).toMatchObject(refused)
  const bet = ['market', 'open', 'Did it rain?', '--domain', 'example.org', '--date', '1d', '--yes']
  expect(await run(bet)).toMatchObject({ code: 2, stderr: expect.stringContaining('Bets are off') })
  expect(chain.sent).toBe(6)
})
