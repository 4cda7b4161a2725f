// Makes a critic's node a judge too, on the embedded swarm and on a network alike.
import { judge as builtInJudge } from '@scholar-swarm/agents/contest'
import { contestLedger } from '@scholar-swarm/contracts/contest'
import { sqliteJournal } from '@scholar-swarm/providers/storage'
import { InputError } from '@scholar-swarm/sdk'
import { type Judge, type JudgeNode, startJudge } from '@scholar-swarm/sdk/contest'
import { defaultExportOf } from '../ownCode.ts'
import type { openPorts } from '../ports.ts'
import type { Wiring } from '../wiring.ts'

export const pollMs = { embedded: 100, network: 2000 }

export async function loadJudge(file?: string): Promise<Judge> {
  if (!file) return builtInJudge()
  const loaded = await defaultExportOf<Partial<Judge> | undefined>(file)
  const isJudge = (role?: Partial<Judge>): role is Judge => role?.role === 'judge' && typeof role.assess === 'function'
  if (isJudge(loaded)) return loaded
  throw new InputError(`The default export of ${file} is not a judge.`, {
    fix: "Export an object such as { role: 'judge', assess }.",
  })
}

export type Ports = Awaited<ReturnType<typeof openPorts>>['ports']

type Options = Pick<
  Parameters<typeof startJudge>[0],
  'judge' | 'models' | 'log' | 'cards' | 'declines' | 'conflict' | 'ensureGasMoney'
>

export function startJudging(
  { deployment, journalPath, reach }: Wiring,
  { wallet, mesh, ledger, store }: Ports,
  options: Options,
): JudgeNode {
  const journal = sqliteJournal(journalPath.replace(/\.sqlite$/, '-contests.sqlite'))
  const node = startJudge({
    ...options,
    wallet,
    mesh,
    store,
    journal,
    ledger: contestLedger(ledger.account, deployment),
    now: (signal) => ledger.now({ signal }),
    pollMs: reach ? pollMs.network : pollMs.embedded,
  })
  return {
    ...node,
    stop() {
      node.stop()
      journal.close()
    },
  }
}
