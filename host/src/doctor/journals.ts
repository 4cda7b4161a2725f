import { globSync } from 'node:fs'
import { join } from 'node:path'
import { journalDamage } from '@scholar-swarm/providers/storage'
import { plural } from '@scholar-swarm/sdk'
import { fail, ok, type Verdict } from './finding.ts'

const journals = ['embedded/seats/*/runs/*/*.sqlite', 'networks/*/wallets/*/journal.sqlite']
/** What no peer can give back. */
const records = ['embedded/seats/*/transactions/*.sqlite', 'networks/*/wallets/*/*.sqlite']

/** Reads every journal in the home, and changes none. */
export function checkJournals(home: string): Verdict[] {
  const mendable = globSync(journals, { cwd: home })
  const all = new Set([...mendable, ...globSync(records, { cwd: home })])
  const faults = [...all].flatMap((file) => {
    const damage = journalDamage(join(home, file))
    const fix = mendable.includes(file)
      ? 'Start its node again, or run `scholar-swarm bounties follow ID`. It keeps what can be read, and asks its peers for the rest.'
      : 'Restore it from a backup, or move it away to begin an empty one.'
    return damage ? [fail(`${damage}.`, fix)] : []
  })
  return faults.length > 0
    ? faults
    : [ok(all.size > 0 ? `${plural(all.size, 'journal')} read, and none is damaged.` : 'This home has none yet.')]
}
