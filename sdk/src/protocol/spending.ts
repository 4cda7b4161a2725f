// What a bounty's chat models have cost so far, and where they were done without, on each agent's own word.
import type { Notice } from '../evidence/source.ts'
import { type Lapse, lapseCauses, lapseSteps, type Usage } from './bodies.ts'
import type { Docket, Filed } from './docket.ts'
import { sumUsage } from './usage.ts'

/** Each agent's latest account. An account covers all of that agent's work in the bounty. */
export function accountsIn(docket: Docket): Filed<'spending'>[] {
  const inOrder = docket.all('spending').toSorted((a, b) => a.body.serial - b.body.serial || (a.id < b.id ? -1 : 1))
  const latest = new Map(inOrder.map((account) => [account.from, account]))
  return [...latest.values()].sort((a, b) => (a.from < b.from ? -1 : 1))
}

/** `undefined` while no model has been called. */
export function spentIn(docket: Docket): (Usage & { calls: number }) | undefined {
  const accounts = accountsIn(docket).map(({ body }) => body)
  const usage = sumUsage(accounts.map((account) => account.usage))
  return usage && { ...usage, calls: accounts.reduce((sum, { calls }) => sum + calls, 0) }
}

const reasons: Record<Lapse['cause'], string> = {
  cap: 'the cap on its tokens or cost left no room. A higher cap lets it do more',
  unpriced: 'its cost is capped and its prices are not known. Set prices under [models]',
  failed: 'its server failed',
  filtered: "its provider's content filter withheld a reply",
  unusable: 'its replies could not be used, or its window was too small',
}

/** Agents name a step and a cause, and no more, so that none of them can put words in a report. */
export function lapsesIn(docket: Docket): Notice[] {
  const lapses = accountsIn(docket).flatMap(({ body }) => body.without)
  return lapseCauses.flatMap((cause): Notice[] => {
    const steps = lapseSteps.filter((step) => lapses.some((lapse) => lapse.step === step && lapse.cause === cause))
    const listed = steps.join(', ').replace(/, (?=\w+$)/, ' and ')
    const message = `Some or all of the ${listed} went without it, because ${reasons[cause]}.`
    return listed ? [{ kind: 'no-model', subject: 'The chat model', message }] : []
  })
}
