// 0G's Flow contract, which takes the fee for each file and logs its root, length and tags.
import { type Account, type BlobRef, keccak } from '@scholar-swarm/sdk'
import {
  type Address,
  concat,
  decodeEventLog,
  decodeFunctionData,
  encodeEventTopics,
  formatEther,
  type Hex,
  hexToBytes,
  isHex,
  parseAbi,
} from 'viem'
import { StorageError } from './errors.ts'
import type { Payment } from './messages.ts'

const abi = parseAbi([
  'struct Node { bytes32 root; uint256 height; }',
  'struct Data { uint256 length; bytes tags; Node[] nodes; }',
  'struct Submission { Data data; address submitter; }',
  'function submit(Submission submission) payable',
  'event Submit(address indexed sender, bytes32 indexed identity, uint256 submissionIndex, uint256 startPos, uint256 length, Data submission)',
])

const pageBlocks = 999

const hashOf = (parts: Hex[]) => keccak(hexToBytes(concat(parts)))

export function flowAt(account: Account, address: Address, maxFeeWei: bigint) {
  return {
    /** Sends a submission that the SDK has made, unless the chain has had it since `fromBlock`. */
    async pay({ to, data, value }: Payment, fromBlock: number, signal: AbortSignal): Promise<Hex> {
      // The SDK pays whichever contract a storage node names, at whatever price that contract asks.
      if (to.toLowerCase() !== address.toLowerCase() || !isHex(data))
        throw new StorageError('Refused', `A storage node names ${to} as the Flow contract, which is ${address}.`)
      if (value > maxFeeWei) {
        const [fee, most] = [value, maxFeeWei].map((wei) => formatEther(wei))
        throw new StorageError('Refused', `An upload would cost ${fee} 0G, and the most allowed is ${most}.`)
      }
      const [submission] = decodeFunctionData({ abi, data }).args
      const identity = hashOf(submission.data.nodes.map(({ root }) => root))
      const topics = encodeEventTopics({ abi, eventName: 'Submit', args: { sender: account.address, identity } })
      async function submitted(): Promise<Hex | undefined> {
        for await (const log of account.logs({ address, topics }, fromBlock, signal))
          if (log.transactionHash) return log.transactionHash
        return undefined
      }
      await account.send(async () => ((await submitted()) ? undefined : { to: address, data, value }), signal)
      const hash = await submitted()
      if (!hash) throw new StorageError('Unavailable', 'The chain does not show the submission to 0G Storage yet.')
      return hash
    },

    /** Every file submitted since `firstBlock`, newest first. */
    async *submissions(firstBlock: number, signal: AbortSignal): AsyncGenerator<BlobRef & { tags: Hex }> {
      const topics = encodeEventTopics({ abi, eventName: 'Submit' })
      for (let last = await account.head(signal); last >= firstBlock; last -= pageBlocks) {
        const first = Math.max(firstBlock, last - pageBlocks + 1)
        const page = await Array.fromAsync(account.logs({ address, topics }, first, signal, last))
        for (const log of page.reverse()) {
          const { length, tags, nodes } = decodeEventLog({ abi, ...log }).args.submission
          if (nodes.length === 0) continue
          // The event's `identity` is not the file's root. That is its nodes, folded from the right.
          const root = nodes.map((node) => node.root).reduceRight((right, left) => hashOf([left, right]))
          yield { root, length: Number(length), tags }
        }
      }
    },
  }
}
