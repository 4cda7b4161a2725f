import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { encodeFunctionData, numberToHex, parseTransaction } from 'viem'
import { afterAll, vi } from 'vitest'
import { playTokenAbi } from '../src/abi.generated.ts'
import { deploy, viemLedger } from '../src/index.ts'
import { startAnvil } from '../src/local/anvil.ts'
import { listen } from '../src/local/host.ts'
import { jsonRpc, readJson } from '../src/rpc/jsonRpc.ts'
import { actor } from './cast.ts'
import { refusal } from './proxy.ts'

const chainId = 16602
const minTip = 2_000_000_000n
const operator = '0x00000000000000000000000000000000000fa0ce'

function compileStandIns() {
  const content = readFileSync(new URL('standIns/ZeroG.sol', import.meta.url), 'utf8')
  const folder = new URL('../cache/', import.meta.url)
  const cached = new URL(`standIns-${createHash('sha256').update(content).digest('hex')}.json`, folder)
  if (!existsSync(cached)) {
    const settings = { evmVersion: 'cancun', outputSelection: { '*': { '*': ['abi', 'evm.bytecode.object'] } } }
    const input = JSON.stringify({ language: 'Solidity', sources: { all: { content } }, settings })
    const { contracts, errors } = JSON.parse(createRequire(import.meta.url)('solc').compile(input))
    if (!contracts) throw new Error(errors[0].formattedMessage)
    mkdirSync(folder, { recursive: true })
    const draft = new URL(`draft-${process.pid}`, folder)
    writeFileSync(draft, JSON.stringify(contracts.all))
    renameSync(draft, cached)
  }
  return JSON.parse(readFileSync(cached, 'utf8'))
}

/** A JSON-RPC server on loopback, batches included. */
export async function rpcServer(stack: DisposableStack | AsyncDisposableStack, answer) {
  async function one({ id, method, params = [] }) {
    try {
      return { jsonrpc: '2.0', id, result: (await answer(method, params)) ?? null }
    } catch ({ code = -32000, message, data }) {
      return { jsonrpc: '2.0', id, error: { code, message, data } }
    }
  }
  const server = createServer(async (request, response) => {
    const body = await readJson(request).catch(() => ({}))
    const reply = await (Array.isArray(body) ? Promise.all(body.map(one)) : one(body))
    response.setHeader('content-type', 'application/json').end(JSON.stringify(reply))
  })
  stack.defer(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${await listen(server)}`
}

/** A local chain with 0G's id, minimum tip, lagging receipts and limit on logs, for all the tests of one file. */
export async function zeroGChain() {
  const stack = new AsyncDisposableStack()
  afterAll(() => stack.disposeAsync())
  const anvil = stack.adopt(await startAnvil(['--chain-id', `${chainId}`, '--auto-impersonate']), (it) => it.stop())
  const rpc = stack.adopt(jsonRpc(anvil.url), (it) => it.close())
  const giveGas = (address) => rpc.call('anvil_setBalance', [address, numberToHex(10n ** 20n)])

  let last = Promise.resolve()
  /** Sends from an account that needs no key, one at a time, and waits for the receipt. */
  function send(transaction) {
    const mined = last.then(async () => {
      const hash = await rpc.call('eth_sendTransaction', [{ from: operator, ...transaction }])
      const receipt = await vi.waitUntil(() => rpc.call('eth_getTransactionReceipt', [hash]), {
        timeout: 60_000,
        interval: 5,
      })
      await rpc.call('evm_mine')
      return receipt
    })
    last = mined.catch(() => {})
    return mined
  }

  const asked = new Set()
  const rpcUrl = await rpcServer(stack, async (method, params) => {
    if (method === 'eth_getTransactionReceipt' && !asked.has(params[0])) {
      asked.add(params[0])
      throw refusal('no matching receipts found: this may indicate potential data corruption')
    }
    if (method === 'eth_getLogs' && params[0].toBlock - params[0].fromBlock >= 1000) throw refusal('range too large')
    if (method !== 'eth_sendRawTransaction') return rpc.call(method, params)
    const { maxPriorityFeePerGas, gasPrice } = parseTransaction(params[0])
    const tip = maxPriorityFeePerGas ?? gasPrice
    if (tip < minTip) throw refusal(`transaction gas price below minimum: gas tip cap ${tip}, minimum needed ${minTip}`)
    const hash = await rpc.call(method, params)
    // A real chain goes on making blocks, which confirm it.
    for (const _ of [1, 2]) await rpc.call('evm_mine')
    return hash
  })

  const deployer = actor()
  await Promise.all([operator, deployer.address].map(giveGas))
  const deployment = await deploy({ rpcUrl, chainId, ...deployer, signal: new AbortController().signal })
  const compiled = compileStandIns()
  async function install(name) {
    const { abi, evm } = compiled[name]
    return { abi, address: (await send({ data: `0x${evm.bytecode.object}` })).contractAddress }
  }

  async function fund(address, tokens = 0n) {
    await giveGas(address)
    const data = encodeFunctionData({ abi: playTokenAbi, functionName: 'topUp', args: [address, tokens] })
    if (tokens > 0n) await send({ to: deployment.token, data })
  }

  /** A new, funded wallet and its ledger. */
  async function member(tokens = 0n, options = {}) {
    const wallet = actor()
    await fund(wallet.address, tokens)
    const ledger = viemLedger({ rpcUrl, deployment, privateKey: wallet.privateKey, ...options })
    stack.defer(ledger.close)
    return { ...wallet, ledger, account: ledger.account }
  }

  const [flow, otherFlow, inference] = [await install('Flow'), await install('Flow'), await install('Inference')]
  return { stack, rpc, rpcUrl, deployment, flow, otherFlow, inference, send, fund, member }
}
