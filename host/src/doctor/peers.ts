import { randomBytes } from 'node:crypto'
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { viemLedger } from '@scholar-swarm/contracts'
import { folderStore, sqliteJournal } from '@scholar-swarm/providers/storage'
import { plural, startPoster, walletOf } from '@scholar-swarm/sdk'
import { bytesToHex } from 'viem'
import type { Membership } from '../network/membership.ts'
import { openMesh } from '../wiring/ports.ts'
import { ok, type Verdict, warn } from './finding.ts'

const roles = ['planner', 'researcher', 'critic', 'synthesizer', 'librarian', 'keeper'] as const

/** Joins the mesh as a stranger with no open port, since the home's own keys may be in use. */
export async function checkPeers(member: Membership): Promise<Verdict[]> {
  const wiring = member.wiring('poster', { listen: [] })
  const { bootstrap } = wiring
  if (bootstrap.length === 0) {
    const fix =
      'Run scholar-swarm node --role relay on a machine that others can reach, and add the address that it logs to bootstrap under [network].'
    return [warn('The network names no relay, so nodes cannot find each other.', fix)]
  }
  await using stack = new AsyncDisposableStack()
  const scratch = stack.use(mkdtempDisposableSync(join(tmpdir(), 'scholar-swarm-')))
  const identity = { seed: bytesToHex(randomBytes(32)) }
  const mesh = stack.adopt(await openMesh({ ...wiring, identity }), (opened) => opened.stop())
  const visitor = await startPoster({
    wallet: walletOf(bytesToHex(randomBytes(32))),
    ledger: stack.adopt(viemLedger(member.network), (opened) => opened.close()),
    journal: stack.adopt(sqliteJournal(join(scratch.path, 'journal')), (opened) => opened.close()),
    store: folderStore(scratch.path),
    mesh,
    bootstrap,
  })
  stack.defer(() => visitor.stop())

  const present = roles.filter((role) => visitor.nodes(role).length > 0)
  const missing = roles.slice(0, 4).filter((role) => !present.includes(role))
  const census = present.map((role) => plural(visitor.nodes(role).length, role)).join(', ') || 'no node yet'
  const reached = member.config.mesh?.axl
    ? 'A bootstrap peer answers over AXL.'
    : 'A relay answers, and carries the traffic of nodes with no open port.'
  const verdicts = [
    member.config.mesh?.axl || mesh.status().reservations > 0
      ? ok(reached)
      : warn(
          'A bootstrap peer answers, but gives no relay slot.',
          'Open a port, and give node --listen and --announce.',
        ),
  ]
  if (missing.length === 0) return [...verdicts, ok(`The swarm has ${census}.`)]
  const detail = `The swarm has ${census}. A bounty also needs: ${missing.join(', ')}.`
  return [
    ...verdicts,
    warn(
      detail,
      ['Someone must run each of these:', ...missing.map((role) => `  scholar-swarm node --role ${role}`)].join('\n'),
    ),
  ]
}
