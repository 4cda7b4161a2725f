import { bidOf, withReferences } from '../protocol/admission.ts'
import { type Lapse, maxAccounts, type Usage } from '../protocol/bodies.ts'
import { briefSchema } from '../protocol/contents.ts'
import { accountsIn } from '../protocol/spending.ts'
import { sumUsage } from '../protocol/usage.ts'
import type { Outcome } from './jobs.ts'
import type { Step } from './turn.ts'

/** What a node's journal holds under each prefix. */
type Kept = { 'chat/': { usage: Usage }; 'without/': Lapse }

export function keptUnder<Prefix extends keyof Kept>(prefix: Prefix, outcomes: ReadonlyMap<string, Outcome>) {
  return [...outcomes].flatMap(([key, kept]) => (key.startsWith(prefix) && kept.ok ? [kept.value as Kept[Prefix]] : []))
}

/** Past half of its accounts, a node reports only when its calls have grown by this factor, so that it never runs out. */
const laterGrowth = 1.02

/** Tells the poster what this node's chat model has cost. Under a cap, the planner tells everyone who may spend. */
export const spendingStep: Step = (turn) => {
  const { docket, self, outcomes } = turn
  const { poster, planner, critics } = docket.terms
  const replies = keptUnder('chat/', outcomes)
  const without = keptUnder('without/', outcomes)
  const accounts = accountsIn(docket)
  const own = accounts.find(({ from }) => from === self.address)
  const { serial = -1, calls = 0, without: told = [] } = own?.body ?? {}
  const hasGrown = replies.length > calls * (serial < maxAccounts / 2 ? 1 : laterGrowth)
  if ((hasGrown || without.length > told.length) && serial + 1 < maxAccounts) {
    const hiredBy = docket.all('award').find((each) => bidOf(docket, each).from === self.address)?.id
    const usage = sumUsage(replies.map((reply) => reply.usage))
    turn.say({ type: 'spending', serial: serial + 1, hiredBy, calls: replies.length, usage, without })
  }
  if (own) turn.share([poster, planner], [own])
  if (self.address !== planner || accounts.length === 0) return

  turn.share([poster], accounts)
  const { maxTokens, maxCostUsd } = docket.content(docket.posting, briefSchema) ?? {}
  if (maxTokens === undefined && maxCostUsd === undefined) return
  const hired = docket.all('award').map((award) => bidOf(docket, award).from)
  turn.share([...critics, ...hired], withReferences(docket, accounts))
}
