import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { bountyId } from '@scholar-swarm/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { castOf } from '../../test/cast.ts'
import { call, scratchFolder } from '../../test/chain.ts'
import { viemLedger } from '../index.ts'
import { joinLocalChain } from './index.ts'

function processes() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n')
  const rows = lines.map((line) => line.trim().split(/\s+/))
  return rows.filter(([, , state]) => !state.startsWith('Z')).map(([pid, parent]) => ({ pid: +pid, parent: +parent }))
}

function familyOf(folder) {
  const childOf = (parent) => processes().find((row) => row.parent === parent).pid
  const host = JSON.parse(readFileSync(join(folder, 'host.json'), 'utf8')).pid
  return { host, watchdog: childOf(host), anvil: childOf(childOf(host)) }
}

const living = (family) => processes().filter(({ pid }) => Object.values(family).includes(pid))
const allGone = (family) => expect.poll(() => living(family), { timeout: 30_000 }).toEqual([])

async function runBounty(chain, cast = castOf(chain.deployment)) {
  await chain.fund([{ address: cast.poster.address, tokens: 50_000_000n }])
  const ledger = viemLedger({ ...chain, privateKey: cast.poster.privateKey })
  onTestFinished(ledger.close)
  const terms = cast.terms()
  const receipts = cast.goodWork(terms)
  await ledger.post(terms, call)
  await ledger.settle(terms, receipts, cast.close(terms, receipts), call)
  const id = bountyId(chain.deployment, terms)
  return { cast, ledger, id, settlement: await ledger.settlement(id, call) }
}

async function expectKept(chain, earlier) {
  const { cast, ledger } = await runBounty(chain, earlier.cast)
  expect(await ledger.settlement(earlier.id, call)).toEqual(earlier.settlement)
  expect(await ledger.balance(chain.deployment.token, cast.ada.address, call)).toBe(20_000_000n)
  expect(await ledger.reputation('planner', [cast.planner.address], call)).toMatchObject([{ good: 2 }])
  expect(await ledger.bounties({}, call)).toHaveLength(2)
}

test('joins share one chain, which stops with the last leave and resumes where it was', async () => {
  const folder = scratchFolder()
  const [first, second] = await Promise.all([joinLocalChain(folder), joinLocalChain(folder)])
  expect(second.rpcUrl).toBe(first.rpcUrl)
  const family = familyOf(folder)
  const askFrom = async (origin, method) =>
    (await fetch(first.rpcUrl, { method: 'POST', headers: { origin }, body: JSON.stringify({ id: 1, method }) })).status
  // A wallet's extension may read, and a web page may not.
  expect(await askFrom('chrome-extension://wallet', 'eth_chainId')).toBe(200)
  expect(await askFrom('chrome-extension://wallet', 'evm_mine')).toBe(403)
  expect(await askFrom('https://page.example', 'eth_chainId')).toBe(403)
  await first.leave()
  const earlier = await runBounty(second)
  await second.leave()
  expect(living({ anvil: family.anvil, watchdog: family.watchdog })).toEqual([])
  await allGone(family)

  const resumed = await joinLocalChain(folder)
  await expectKept(resumed, earlier)
  expect(resumed).toMatchObject({ rpcUrl: first.rpcUrl, usualPort: undefined })
  await resumed.leave()

  const usualPort = Number(new URL(first.rpcUrl).port)
  await using squatter = createServer().listen(usualPort, '127.0.0.1')
  await once(squatter, 'listening')
  const moved = await joinLocalChain(folder)
  expect(moved).toMatchObject({ rpcUrl: expect.not.stringContaining(`:${usualPort}`), usualPort })
  await moved.leave()
})

test('after kill -9 of the host, anvil goes too, and the next join has lost nothing', async () => {
  const folder = scratchFolder()
  const chain = await joinLocalChain(folder)
  const earlier = await runBounty(chain)
  const family = familyOf(folder)
  process.kill(family.host, 'SIGKILL')
  await allGone(family)
  await chain.leave()

  const resumed = await joinLocalChain(folder)
  await expectKept(resumed, earlier)
  await resumed.leave()
})

test.for(['anvil', 'watchdog'])('after kill -9 of the %s, clients carry on at the same address', async (victim) => {
  const folder = scratchFolder()
  const chain = await joinLocalChain(folder)
  const earlier = await runBounty(chain)
  const { host: _, ...family } = familyOf(folder)
  process.kill(family[victim], 'SIGKILL')
  await allGone(family)
  await expectKept(chain, earlier)
  await chain.leave()
})

test('after kill -9 of the only client, nothing stays behind', async () => {
  const folder = scratchFolder()
  const script = `const { leaseChain } = await import(process.argv[1])
    await leaseChain(process.argv[2]); console.log('joined'); process.stdin.resume()`
  const args = ['--input-type=module', '-e', script, new URL('./lease.ts', import.meta.url).href, folder]
  const client = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] })
  await once(client.stdout, 'data')
  const family = familyOf(folder)
  client.kill('SIGKILL')
  await allGone(family)
})

test('a damaged folder gives an error with a way out', async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'chain.sqlite'), 'not a database '.repeat(100))
  await expect(joinLocalChain(folder)).rejects.toMatchObject({
    name: 'Chain.LocalStartFailed',
    message: expect.stringContaining('not a database'),
  })
})

test('blocks that were mined on top of a snapshot are replayed, however long ago that was', async () => {
  const folder = scratchFolder()
  await (await joinLocalChain(folder)).leave()
  const chain = await joinLocalChain(folder)
  const earlier = await runBounty(chain)
  const family = familyOf(folder)
  process.kill(family.host, 'SIGKILL')
  await allGone(family)
  await chain.leave()
  // Those blocks must lie in the past, and the chain counts whole seconds.
  await new Promise((resolve) => setTimeout(resolve, 3000))

  const resumed = await joinLocalChain(folder)
  await expectKept(resumed, earlier)
  await resumed.leave()
})
