import { setTimeout as sleep } from 'node:timers/promises'
import { keccak, type Log, messageOf } from '@scholar-swarm/sdk'
import { decodeFunctionData } from 'viem'
import { z } from 'zod'
import { askRegistryAbi, bountyFactoryAbi, reputationAdapterAbi } from '../abi.generated.ts'
import type { Deployment } from '../deployment.ts'
import type { Relay } from '../ledger/viemLedger.ts'
import type { Step } from '../queue/queue.ts'
import { KeeperHubError, keeperHubApi } from './api.ts'
import { openTrail } from './trail.ts'

/** Anyone may call these, and calling one twice pays nobody twice. So KeeperHub needs no privilege and no trust. */
const openToAll = ['settle', 'claim', 'refund', 'mirror']
const chainLooks = 20

export type KeeperHubOptions = {
  baseUrl: string
  apiKey: string
  deployment: Deployment
  trailPath: string
  /** After this long, a call is sent directly. */
  timeoutMs?: number
  /** After KeeperHub has failed, calls are sent directly for this long. */
  restMs?: number
  /** The first pause between tries, and the pause between looks at the chain. */
  retryMs?: number
  log?: Log
}

const chainsSchema = z.array(z.object({ chainId: z.coerce.number(), isEnabled: z.boolean().optional() }))

const executionSchema = z.object({
  executionId: z.string().max(200),
  status: z.string().max(40),
  transactionHash: z.string().max(66).nullish(),
  pollIntervalHint: z.number().nonnegative().optional(),
  error: z.string().nullish().catch(undefined),
  receipts: z
    .array(z.object({ receiptStatus: z.string() }))
    .nullish()
    .catch(undefined),
})
type Execution = z.infer<typeof executionSchema>

const isFinal = ({ status, pollIntervalHint }: Execution) =>
  pollIntervalHint === 0 || status === 'completed' || status === 'failed'

const mayYetBeMined = ({ receipts }: Execution) =>
  receipts?.some(({ receiptStatus }) => receiptStatus === 'timeout' || receiptStatus === 'not_found')

/** A request's body follows from the call alone, because KeeperHub compares the bodies under one key as strings. */
function requestFor({ to, data }: Step, { chainId, factory, asks, reputation }: Deployment) {
  const abi = to && { [factory]: bountyFactoryAbi, [asks]: askRegistryAbi, [reputation]: reputationAdapterAbi }[to]
  if (!abi) return undefined
  const { functionName, args } = decodeFunctionData({ abi, data })
  if (!openToAll.includes(functionName)) return undefined
  return {
    contractAddress: to,
    chainId,
    functionName,
    // Structs go as objects. KeeperHub would take an array for the first of a struct's fields.
    functionArgs: JSON.stringify(args, (_, value) => (typeof value === 'bigint' ? `${value}` : value)),
    abi: JSON.stringify(abi.filter((item) => item.type === 'error' || ('name' in item && item.name === functionName))),
  }
}

/** Sends a ledger's transactions through KeeperHub. Only the ledger's own view of the chain says that one is done. */
export function keeperHub(options: KeeperHubOptions): Relay {
  const { deployment, log, timeoutMs = 240_000, restMs = 300_000, retryMs = 1000 } = options
  const ask = keeperHubApi({ ...options, retryMs })
  const trail = openTrail(options.trailPath)
  let servesChain = false
  let restsUntilMs = 0

  async function requireChain(signal: AbortSignal): Promise<void> {
    servesChain ||= (await ask('chains', chainsSchema, { signal })).some(
      ({ chainId, isEnabled }) => chainId === deployment.chainId && isEnabled !== false,
    )
    if (!servesChain) throw new KeeperHubError(200, `it does not serve chain ${deployment.chainId}`)
  }

  type About = { call: string; function: string }

  async function execute(request: object, about: About, signal: AbortSignal): Promise<Execution> {
    const path = 'execute/contract-call'
    const key = `${about.call}-${trail.attempts(about.call)}`
    await requireChain(signal)
    await ask(path, z.object({ success: z.literal(true) }), {
      body: JSON.stringify({ ...request, simulate: true }),
      signal,
    })
    trail.note({ event: 'sending', ...about, key })
    let execution = await ask(path, executionSchema, { body: JSON.stringify(request), key, signal }).catch((error) => {
      // A conflict means that the key was used for another body, such as an earlier release's.
      const isConflict = error instanceof KeeperHubError && error.status === 409 && !error.mayPass
      if (isConflict) trail.note({ event: 'ended', ...about, key, status: 'conflict' })
      throw error
    })
    const { executionId } = execution
    trail.note({ event: 'accepted', ...about, key, executionId })
    // The first answer is 202 even for a failure, and may lack the hash. The status has the whole story.
    for (let first = true; first || !isFinal(execution); first = false) {
      if (!first) await sleep((execution.pollIntervalHint ?? 1) * retryMs, undefined, { signal })
      execution = await ask(`execute/${encodeURIComponent(executionId)}/status`, executionSchema, { signal })
    }
    const { status, transactionHash } = execution
    trail.note({ event: 'ended', ...about, key, executionId, status, transactionHash })
    return execution
  }

  return async (step, isDone, stopping) => {
    const request = requestFor(step, deployment)
    if (!request) return false
    const call = keccak(Buffer.from(`${deployment.chainId}/${step.to}/${step.data}`))
    const about = { call, function: request.functionName }
    if (Date.now() < restsUntilMs) {
      trail.note({ event: 'fell-back', ...about, cause: 'KeeperHub failed a moment ago.' })
      return false
    }
    const timeout = AbortSignal.timeout(timeoutMs)
    const signal = AbortSignal.any([stopping, timeout])
    try {
      const execution = await execute(request, about, signal)
      const looks = execution.status === 'completed' || mayYetBeMined(execution) ? chainLooks : 1
      for (let look = 1; !(await isDone()); look++) {
        if (look === looks)
          throw new KeeperHubError(202, `the call is ${execution.status}, and the chain does not show its effect`)
        await sleep(retryMs, undefined, { signal })
      }
      trail.note({ event: 'confirmed', ...about, transactionHash: execution.transactionHash })
      return true
    } catch (error) {
      stopping.throwIfAborted()
      const err = timeout.aborted ? new KeeperHubError(0, `the call took over ${timeoutMs / 1000} s`) : error
      // A 400 is about this call, which a rival may just have made. Anything else would hold up the next call too.
      if (!(err instanceof KeeperHubError && err.status === 400)) restsUntilMs = Date.now() + restMs
      trail.note({ event: 'fell-back', ...about, cause: messageOf(err) })
      log?.warn({ cause: messageOf(err), err }, 'sending directly instead of through KeeperHub')
      return false
    }
  }
}
