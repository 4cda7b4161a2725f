import type { claimsSchema, verdictsSchema } from '@scholar-swarm/sdk/api'
import type { z } from 'zod'
import { loadConfig } from '../config/config.ts'
import { chooseEngines, openModels } from '../engines/engine.ts'
import type { Screen } from '../screen/screen.ts'
import { checkRows } from './results.ts'

type Options = { engine?: string; model?: string; screen: Screen; signal: AbortSignal }

export type Checker = ReturnType<typeof checkerOf>

/** The critic alone, on text that the caller sends. It fetches nothing, and its models load at the first claim. */
export function checkerOf({ engine, model, screen, signal }: Options) {
  async function open() {
    const { env } = process
    const { plans, disclosures } = await chooseEngines({
      engine,
      model,
      config: (await loadConfig()).models,
      env,
      hasDocuments: true,
      roles: ['critic'],
      kinds: ['checker'],
      signal,
      onNotice: screen.warn,
      onProgress: screen.downloading,
    })
    for (const line of disclosures) screen.say(line)
    return { engine: plans.critic.engine, models: await openModels(plans.critic, { env, onNotice: screen.warn }) }
  }

  let opening: ReturnType<typeof open> | undefined
  return async function check(
    { claims }: z.infer<typeof claimsSchema>,
    call: { signal: AbortSignal; onProgress?(done: number): unknown },
  ): Promise<z.infer<typeof verdictsSchema>> {
    opening ??= open().catch((error) => {
      opening = undefined
      throw error
    })
    const { models, engine: chosen } = await opening
    const withoutModel = (reason: string) => screen.notice('Judging without the chat model', reason)
    const bench = {
      models,
      withoutModel,
      today: new Date().toISOString().slice(0, 10),
      language: 'en',
      signal: call.signal,
    }
    const rows = claims.map((row, at) => ({ ...row, id: at, line: at + 1 }))
    const results = []
    for await (const { verdict, reason, quote } of checkRows(rows, bench)) {
      call.signal.throwIfAborted()
      results.push({ verdict, reason, quote })
      await call.onProgress?.(results.length)
    }
    return { engine: chosen, results }
  }
}
