// KeeperHub's direct execution API. It sends real transactions to the local chain, from a wallet of its own.
import { randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { encodeFunctionData } from 'viem'
import { listen } from '../src/local/host.ts'
import { actor } from './cast.ts'

export const rateLimit = [429, { error: 'Rate limit exceeded' }, { 'retry-after': '0' }]

export async function keeperHubStandIn({ stack, rpc, send, fund, deployment }) {
  const wallet = actor().address
  await fund(wallet)
  const apiKey = `kh_${randomUUID()}`
  const keys = new Map()
  const executions = new Map()
  const hub = {
    wallet,
    apiKey,
    chainId: deployment.chainId,
    /** What befalls each next write: a whole answer, or the name of a fault. */
    script: [],
    /** Revisions differ in whether a failure uses up its key. */
    replaysFailures: true,
    writes: [],
    sent: [],
    expireKeys: () => keys.clear(),
  }

  function transactionOf({ contractAddress, abi, functionName, functionArgs }) {
    const call = { abi: JSON.parse(abi), functionName, args: JSON.parse(functionArgs) }
    if (
      call.abi
        .find(({ name }) => name === functionName)
        .inputs.some(({ type }, at) => type === 'tuple' && Array.isArray(call.args[at]))
    )
      throw new Error('a struct was given as an array')
    return { from: wallet, to: contractAddress, data: encodeFunctionData(call) }
  }

  async function execute(request, fault) {
    const executionId = randomUUID()
    async function land() {
      const { transactionHash } = await send(transactionOf(request))
      hub.sent.push(transactionHash)
      return { status: 'completed', transactionHash, pollIntervalHint: 0 }
    }
    const failed = (receiptStatus) => ({ status: 'failed', pollIntervalHint: 0, receipts: [{ receiptStatus }] })
    const open = { status: 'unconfirmed', pollIntervalHint: 1 }
    const polls = {
      fails: async () => [() => failed('reverted')],
      lies: async () => [() => ({ status: 'completed', pollIntervalHint: 0 })],
      stuck: async () => [() => open],
      unconfirmed: async () => [() => open, land],
      'fails, yet lands': async () => [() => land().then(() => failed('timeout'))],
    }
    const landed = polls[fault] ? undefined : await land()
    executions.set(executionId, landed ? [() => landed] : await polls[fault]())
    // As in an older revision, the first answer has no hash.
    return { executionId, status: landed?.status ?? (fault === 'fails' ? 'failed' : 'unconfirmed') }
  }

  async function write(body, key) {
    hub.writes.push({ key, body })
    const fault = hub.script.shift()
    if (Array.isArray(fault)) return fault
    const known = keys.get(key)
    if (known && known.body !== body) return [409, { code: 'idempotency_conflict', retryable: false }]
    if (known) return [202, { ...known.reply, idempotentReplay: true }]
    const reply = await execute(JSON.parse(body), fault)
    if (reply.status !== 'failed' || hub.replaysFailures) keys.set(key, { body, reply })
    return fault === 'loses the reply' ? undefined : [202, reply]
  }

  async function route({ url, headers }, body) {
    if (url === '/api/chains') return [200, [{ chainId: hub.chainId, isEnabled: true }]]
    if (headers.authorization !== `Bearer ${apiKey}`) return [401, { error: `Invalid ${headers.authorization}` }]
    const [, executionId] = /^\/api\/execute\/(.+)\/status$/.exec(url) ?? []
    const polls = executions.get(executionId)
    if (polls) return [200, { executionId, ...(await (polls.length > 1 ? polls.shift() : polls[0])()) }]
    if (url !== '/api/execute/contract-call') return [404, { error: 'not_found' }]
    if (JSON.parse(body).simulate !== true) return write(body, headers['idempotency-key'])
    try {
      await rpc.call('eth_call', [transactionOf(JSON.parse(body)), 'latest'])
      return [200, { success: true, status: 'simulated', from: wallet, wouldRevert: false }]
    } catch (error) {
      return [400, { success: false, failureKind: 'revert', wouldRevert: true, revertReason: error.message }]
    }
  }

  const server = createServer(async (request, response) => {
    const [status, body, headers] =
      (await route(request, await text(request)).catch(({ message }) => [500, { error: message }])) ?? []
    if (status) response.writeHead(status, headers).end(JSON.stringify(body))
    else response.destroy()
  })
  stack.defer(() => server.close().closeAllConnections())
  return Object.assign(hub, { baseUrl: `http://127.0.0.1:${await listen(server)}` })
}
