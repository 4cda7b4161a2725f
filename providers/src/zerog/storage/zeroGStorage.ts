import {
  type Account,
  type BlobRef,
  type BlobStore,
  backoffMs,
  keccak,
  type Log,
  matchesRef,
  messageOf,
} from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { type Address, type Hex, hexToBytes } from 'viem'
import { StorageError } from './errors.ts'
import { flowAt } from './flow.ts'
import type { Job } from './messages.ts'
import { openOutbox } from './outbox.ts'
import { labelOf, lists, maxPackBytes, tagsOf, unpack } from './pack.ts'
import { sdkRunner } from './runner.ts'

const maxRetryMs = 600_000
/** The SDK cannot read back a longer value. */
const maxValueBytes = 256 * 1024
const maxValuesWaiting = 256

export type ZeroGLocation = {
  indexer: string
  /** The only contract that is ever paid. */
  flow: Address
  rpcUrl: string
  account: Account
  /** Nothing is looked for before this block. */
  firstBlock: number
  maxFeeWei?: bigint
  /** After this long, an upload or download is ended. */
  timeoutMs?: number
}

export type ZeroGStorageOptions = ZeroGLocation & {
  /** Answers first, and keeps a copy of everything. */
  local: BlobStore
  /** A folder that no other process uses. */
  outbox: string
  /** How long blobs are gathered for one upload. */
  batchMs?: number
  /** How long `close` goes on uploading. */
  drainMs?: number
  log?: Log
}

function connect(location: ZeroGLocation) {
  const { account, indexer, rpcUrl, firstBlock, maxFeeWei = 10n ** 16n, timeoutMs = 180_000 } = location
  const flow = flowAt(account, location.flow, maxFeeWei)
  const runner = sdkRunner({ indexer, rpcUrl, flow: location.flow, address: account.address }, timeoutMs)

  async function download({ root, length }: BlobRef, signal: AbortSignal): Promise<Uint8Array | undefined> {
    const bytes = await runner.run({ type: 'download', root, length }, { signal })
    // The SDK's `proof` option checks nothing.
    if (bytes && !matchesRef(bytes, { root, length }))
      throw new StorageError('Corrupt', `0G Storage returned bytes that do not match the root ${root}.`)
    return bytes
  }

  /** Anyone can upload under any name, so the caller checks each blob, and one bad upload does not end the search. */
  async function* find(name: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
    const label = labelOf(name)
    let failure: unknown
    for await (const file of flow.submissions(firstBlock, signal)) {
      if (!lists(file.tags, label) || file.length > maxPackBytes) continue
      const packed = await download(file, signal).catch((error) => {
        signal.throwIfAborted()
        failure = error
      })
      for (const item of packed ? unpack(packed) : []) if (item.label === label) yield item.bytes
    }
    if (failure) throw failure
  }

  const write = (job: Job, fromBlock: number, signal: AbortSignal) =>
    runner.run(job, { signal, pay: (payment, over) => flow.pay(payment, fromBlock, over) })

  return { find, write, close: runner.stop }
}

/** Finds what was published under a name. It needs no key. */
export function zeroGReader(location: ZeroGLocation): Pick<ReturnType<typeof connect>, 'find' | 'close'> {
  return connect(location)
}

/** A KV stream belongs to its first writer, and others are silently refused. So each wallet has its own. */
export function streamOf(address: Address): Hex {
  return keccak(Buffer.from(`scholar-swarm/1/memory/${address.toLowerCase()}`))
}

/** A `BlobStore` on 0G Storage. A write returns once it is on this disk, and is uploaded later with others. */
export function zeroGStorage(options: ZeroGStorageOptions) {
  const { account, local, log, batchMs = 20_000, drainMs = 120_000 } = options
  const network = connect(options)
  const outbox = openOutbox(options.outbox)
  const values = new Map<Hex, Uint8Array>()
  const life = new AbortController()
  const inTurn = pLimit(1)
  const nameOf = ({ root, length }: BlobRef) => `${root}/${length}`
  const warn = (err: unknown, message: string) => log?.warn({ cause: messageOf(err), err }, message)
  let timer: NodeJS.Timeout | undefined
  let failures = 0

  /** Resolves once all that was written before is on 0G Storage. */
  const flush = () =>
    inTurn(async () => {
      const { signal } = life
      while (!outbox.isEmpty()) {
        const { bytes, block, done } = outbox.next(await account.head(signal))
        await network.write({ type: 'upload', bytes, tags: tagsOf(bytes) }, block, signal)
        done()
      }
      for (const [key, value] of values) {
        // A mirror is tried once: the next value replaces it anyway.
        values.delete(key)
        const job = { type: 'set', stream: streamOf(account.address), key: hexToBytes(key), value } as const
        await network.write(job, await account.head(signal), signal)
      }
    })

  function schedule(): void {
    if (timer || life.signal.aborted) return
    async function attempt(): Promise<void> {
      try {
        await flush()
        failures = 0
      } catch (error) {
        failures++
        if (!life.signal.aborted) warn(error, 'could not upload to 0G Storage, and will try again')
      }
      timer = undefined
      if (!life.signal.aborted && (!outbox.isEmpty() || values.size > 0)) schedule()
    }
    timer = setTimeout(attempt, backoffMs(failures + 1, { firstMs: batchMs, longestMs: Math.max(batchMs, maxRetryMs) }))
  }

  /** Makes bytes findable by a name, for `zeroGReader`. */
  function publish(name: string, bytes: Uint8Array): void {
    outbox.add({ label: labelOf(name), bytes })
    schedule()
  }

  const store: BlobStore = {
    async put(bytes, call) {
      const ref = await local.put(bytes, call)
      publish(nameOf(ref), bytes)
      return ref
    },
    async get(ref, call) {
      const kept = await local.get(ref, call)
      if (kept) return kept
      for await (const bytes of network.find(nameOf(ref), AbortSignal.any([call.signal, life.signal]))) {
        if (!matchesRef(bytes, ref)) continue
        await local.put(bytes, call)
        return bytes
      }
      return undefined
    },
  }

  if (!outbox.isEmpty()) schedule()
  return {
    ...store,
    publish,
    flush,
    /** Sets a key of this wallet's KV stream. A value must differ from all earlier ones, or 0G skips the write. */
    mirror(key: Hex, value: Uint8Array): void {
      if (value.length > maxValueBytes || (values.size >= maxValuesWaiting && !values.has(key))) return
      values.set(key, value)
      schedule()
    },
    /** Uploads what is left, for at most `drainMs`. The rest waits for the next start. */
    async close(): Promise<void> {
      if (life.signal.aborted) return
      const late = new StorageError('Unavailable', `0G Storage did not take it within ${drainMs / 1000} s.`)
      const limit = setTimeout(() => life.abort(late), drainMs)
      await flush().catch((error) => warn(error, 'left an upload to 0G Storage for the next start'))
      life.abort()
      clearTimeout(limit)
      clearTimeout(timer)
      network.close()
    },
  }
}
