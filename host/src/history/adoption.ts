// Bounties that the history lacks, because they are older than it, or it was deleted. The archive and the chain still know them.

import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { PostedAsk, Result, Terms } from '@scholar-swarm/sdk'
import { lowerHex } from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'
import { archiveFolder } from '../home/archive.ts'
import type { History } from './history.ts'
import type { BountyRecord } from './records.ts'

type Facts = Pick<BountyRecord['shown'], 'postedAtMs' | 'deadlineAtMs' | 'budget' | 'critics'>
type Place = { home: string; history: History }

function recordOf(bounty: Hex, facts: Facts, names: ReadonlyMap<string, string> = new Map()): BountyRecord {
  const shown = { id: bounty, question: '', documents: [], search: [], names: Object.fromEntries(names), ...facts }
  return { key: bounty, bounty, shown: { ...shown, status: 'running' } }
}

function adoptResult({ home, history }: Place, bounty: Hex, result: Result, names?: ReadonlyMap<string, string>) {
  const postedAtMs = Math.floor(statSync(join(archiveFolder(home, bounty), 'manifest.json')).mtimeMs)
  const critics = result.agents.filter(({ role }) => role === 'critic').length
  return history.end(
    recordOf(bounty, { postedAtMs, critics, budget: result.settlement.budget }, names),
    result,
    postedAtMs,
  )
}

/** Takes in the finished bounties that were paid in `token`. The archive also holds those of other networks. */
export function adoptArchive(place: Place, token: Address, names: ReadonlyMap<string, string>): void {
  const { home, history } = place
  const folder = dirname(archiveFolder(home, 'any'))
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const result = history.records.byId(name) ? undefined : history.readableResult(name)
    if (result?.settlement.token.address === token) adoptResult(place, lowerHex(name), result, names)
  }
}

/** The record of a bounty that is on the chain. */
export function recordOnChain(
  place: Place,
  { bounty, terms, ask }: { bounty: Hex; terms: Terms; ask?: PostedAsk },
): BountyRecord {
  const { history } = place
  const known = history.find(bounty)
  if (known) return known
  const result = history.readableResult(bounty)
  if (result) return adoptResult(place, bounty, result)
  const deadlineAtMs = terms.deadline * 1000
  const budget = `${terms.budget + (ask?.terms.fee ?? 0n)}`
  const facts = { postedAtMs: Math.min(Date.now(), deadlineAtMs), deadlineAtMs, budget, critics: terms.critics.length }
  return history.records.update({ ...recordOf(bounty, facts), ask: ask?.ask }, () => {})
}
