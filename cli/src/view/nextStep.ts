import type { Result } from '@scholar-swarm/sdk'

/** What to try when the built-in researchers found no full answer, which does not show that the sources have none. */
export function nextStep({ status, agents }: Pick<Result, 'status' | 'agents'>): string | undefined {
  if (status !== 'unanswered' && status !== 'partial') return undefined
  const engines = agents.flatMap(({ role, engine }) => (role === 'researcher' ? engine : []))
  if (engines.length === 0 || !engines.every((engine) => engine === 'lexical' || engine === 'local')) return undefined
  const abler = engines.includes('local') ? 'a chat model with --model' : '--engine local'
  return `The sources may hold an answer that this engine missed. Ask in their own words, or try ${abler}.`
}
