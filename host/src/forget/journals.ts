// A finished bounty's place in the journals of a home's nodes.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { journalHolds, scrubDatabase, sqliteJournal } from '@scholar-swarm/providers/storage'
import { SwarmError } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { tryLock } from '../home/files.ts'

/** A running node drops a bounty by itself, a moment after the poster has its report. */
const waitMs = 15_000
const pollMs = 100

/** `lock` is held by the process whose node writes the journal. */
type JournalFile = { path: string; lock: string }

const inside = (folder: string) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [])

function journalsIn(home: string): JournalFile[] {
  const embedded = inside(join(home, 'embedded', 'seats')).flatMap((seat) =>
    inside(join(seat, 'runs'))
      .flatMap(inside)
      .filter((path) => path.endsWith('.sqlite'))
      .map((path) => ({ path, lock: join(seat, 'lock') })),
  )
  // A poster's own librarian runs under that poster's lock.
  const joined = inside(join(home, 'networks'))
    .flatMap((network) => inside(join(network, 'wallets')))
    .map((wallet) => ({
      path: join(wallet, 'journal.sqlite'),
      lock: join(wallet.replace(/(?<=poster(?:-\d+)?)-librarian$/, ''), 'lock'),
    }))
  return [...embedded, ...joined]
}

/** Says whether the journal is now rid of the bounty. It is never taken from under a running node. */
function dropFrom({ path, lock }: JournalFile, bounty: Hex): boolean {
  if (!existsSync(path) || !journalHolds(path, bounty)) return true
  using stack = new DisposableStack()
  if (!stack.use(tryLock(lock))) return false
  stack.adopt(sqliteJournal(path), (opened) => opened.close()).drop(bounty)
  return true
}

export async function forgetInJournals(home: string, bounty: Hex, signal: AbortSignal): Promise<void> {
  const journals = journalsIn(home)
  let holding = journals
  for (let waitedMs = 0; ; waitedMs += pollMs) {
    holding = holding.filter((journal) => !dropFrom(journal, bounty))
    if (holding.length === 0) break
    if (waitedMs >= waitMs) {
      throw new SwarmError('An agent that is running in this home has not finished with the bounty.', {
        fix: 'Try again in a minute, or once the command that runs it has stopped. The report has not been removed.',
      })
    }
    await sleep(pollMs, undefined, { signal })
  }
  // An earlier release left what it dropped in the free pages.
  for (const { path } of journals) if (existsSync(path)) scrubDatabase(path)
}
