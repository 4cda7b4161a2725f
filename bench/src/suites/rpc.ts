// The JSON-RPC clients of `contracts/src/rpc` against viem's, on a local anvil.
import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { startAnvil } from '../../../contracts/src/local/anvil.ts'
import { median } from '../stats.ts'
import type { Suite } from '../suite.ts'

const runs = 7
const entry = fileURLToPath(new URL('../speed/rpcClient.process.ts', import.meta.url))

export const run: Suite = async ({ report }) => {
  const anvil = await startAnvil([])
  try {
    for (const url of [anvil.url, anvil.url.replace('http', 'ws')]) {
      for (const client of ['ours', 'viem']) {
        const samples: number[][] = []
        while (samples.length < runs) {
          const { stdout } = await promisify(execFile)(process.execPath, [entry, client, url])
          samples.push(stdout.split(' ').map(Number))
        }
        const [first = 0, later = 0] = [0, 1].map((at) => median(samples.map((sample) => sample[at] ?? 0)))
        report(
          `${new URL(url).protocol} ${client}: CPU for the first call, and for each later one`,
          `${first.toFixed(0)} ms, ${later.toFixed(2)} ms`,
        )
      }
    }
  } finally {
    await anvil.stop()
  }
}
