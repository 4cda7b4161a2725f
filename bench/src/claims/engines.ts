import type { Engine, Models } from '@scholar-swarm/sdk'
import { loadConfig } from '../../../host/src/config/config.ts'
import { chooseEngines, openModels } from '../../../host/src/engines/engine.ts'

/** The critic's models in each engine that is to be measured, chosen as the command line would choose them. */
export async function* criticEngines(
  only: Engine | undefined,
  kinds: ('ranker' | 'answerer' | 'checker')[] = ['checker'],
): AsyncGenerator<{ name: Engine; models: Models }> {
  const { env } = process
  const { models: config } = await loadConfig()
  const onNotice = (message: string) => console.error(message)
  for (const engine of only ? [only] : (['lexical', 'local'] as const)) {
    const { signal } = new AbortController()
    const { plans } = await chooseEngines({
      config,
      engine,
      roles: ['critic'],
      kinds,
      env,
      hasDocuments: false,
      onNotice,
      signal,
    })
    if (plans.critic.engine === engine)
      yield { name: engine, models: await openModels(plans.critic, { env, onNotice }) }
    else onNotice(`The ${engine} engine cannot be had, and is not measured.`)
  }
}

/** At most `limit` of the items, evenly spread. */
export function spread<Item>(items: readonly Item[], limit = items.length): Item[] {
  const step = Math.min(1, limit / items.length)
  return items.filter((_, at) => Math.floor((at + 1) * step) > Math.floor(at * step))
}

export const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}% of ${whole}`
