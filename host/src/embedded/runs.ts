// A run is one command's swarm: how it was set up, and its nodes' journals. It stays on disk only while it has an
// unfinished bounty, which `bounties follow` can then pick up with the same agents and sources.

import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { journalDamage, sqliteJournal } from '@scholar-swarm/providers/storage'
import { walletOf } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { z } from 'zod'
import { replaceFile } from '../home/files.ts'
import type { Seat } from '../keys/seat.ts'
import { type Setup, setupSchema } from '../swarm/setup.ts'

export type Run = { seat: number; folder: string; setup: Setup }

export function journalPath({ folder }: Pick<Run, 'folder'>, name: string): string {
  return join(folder, `${name}.sqlite`)
}

export function beginRun(seat: Seat, setup: Setup): Run {
  const folder = join(seat.folder, 'runs', randomUUID())
  mkdirSync(folder, { recursive: true })
  return withSetup({ seat: seat.number, folder, setup }, setup)
}

export function withSetup(run: Run, setup: Setup): Run {
  replaceFile(join(run.folder, 'setup.json'), JSON.stringify({ version: 1, ...setup }))
  return { ...run, setup }
}

/** The agents that have a journal in a run, with their keys. The journals are put on `stack`. */
export function openAgents(stack: DisposableStack, seat: Seat, run: Run) {
  return readdirSync(run.folder)
    .flatMap((file) => (file.endsWith('.sqlite') && file !== 'poster.sqlite' ? basename(file, '.sqlite') : []))
    .map((name) => ({
      wallet: walletOf(seat.identity(name).privateKey),
      journal: stack.adopt(sqliteJournal(journalPath(run, name), { repair: true }), (opened) => opened.close()),
    }))
}

function runFolders(seat: Seat): string[] {
  const folder = join(seat.folder, 'runs')
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []
}

function bountiesIn(path: string): Hex[] {
  const journal = sqliteJournal(path, { repair: true })
  try {
    return journal.bounties()
  } finally {
    journal.close()
  }
}

export function unfinishedIn({ folder }: Pick<Run, 'folder'>): Hex[] {
  const path = journalPath({ folder }, 'poster')
  if (!existsSync(path)) return []
  if (!journalDamage(path)) return bountiesIn(path)
  // The agents still know what the poster has lost.
  const files = readdirSync(folder).filter((file) => file.endsWith('.sqlite'))
  return [...new Set(files.flatMap((file) => bountiesIn(join(folder, file))))]
}

export function runOf(seat: Seat, bounty: Hex): Run | undefined {
  const folder = runFolders(seat).find((candidate) => unfinishedIn({ folder: candidate }).includes(bounty))
  if (!folder) return undefined
  const stored = setupSchema.extend({ version: z.literal(1) })
  return {
    seat: seat.number,
    folder,
    setup: stored.parse(JSON.parse(readFileSync(join(folder, 'setup.json'), 'utf8'))),
  }
}

/** Removes the runs that have nothing left to pick up. The caller holds the seat. */
export function pruneRuns(seat: Seat): void {
  for (const folder of runFolders(seat))
    if (unfinishedIn({ folder }).length === 0) rmSync(folder, { recursive: true, force: true })
}
