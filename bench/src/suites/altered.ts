import { critic } from '@scholar-swarm/agents'
import type { Models } from '@scholar-swarm/sdk'
import { noTools } from '@scholar-swarm/sdk'
import { type Case, makeCases } from '../claims/cases.ts'
import { criticEngines, percent } from '../claims/engines.ts'
import type { Suite } from '../suite.ts'

async function isApproved({ claim }: Case, models: Models): Promise<boolean> {
  // The task asks for the claim itself, so that nothing is caught for being beside the point.
  const task = { aspect: 'Facts', question: claim.text, queries: [], claims: 1 }
  const tools = noTools
  const { signal } = new AbortController()
  const context = { question: claim.text, language: 'en', words: 300, today: '2026-01-01', tools, models, signal }
  const [judgement] = await critic().review({ task, claims: [claim], known: [] }, context)
  return judgement?.vote === 'yes'
}

/** How many claims with a true quote under a changed number, name or negation the critic stops, and how many good ones. */
export const run: Suite = async ({ data, limit = 60, engine, report }) => {
  const cases = makeCases(data, limit)
  for await (const { name, models } of criticEngines(engine)) {
    const stopped = new Set<Case>()
    for (const each of cases) if (!(await isApproved(each, models))) stopped.add(each)
    const share = (group: Case[]) => percent(group.filter((each) => stopped.has(each)).length, group.length)
    const { altered = [], faithful = [] } = Object.groupBy(cases, (each) => (each.faithful ? 'faithful' : 'altered'))

    report(`${name}: altered claims caught`, share(altered))
    for (const part of [0, 1]) {
      for (const [kind, group] of Map.groupBy(altered, ({ kind }) => kind.split(', ')[part]))
        report(`  ${kind}`, share(group))
    }
    report(`${name}: faithful claims not approved`, share(faithful))
    for (const [kind, group] of Map.groupBy(faithful, ({ kind }) => kind)) report(`  ${kind}`, share(group))
  }
}
