// What the options of `openSwarm` and its calls must be at run time. calls.ts has their types.
import { formatSchema } from '@scholar-swarm/sdk/api'
import { z } from 'zod'
import type { AskOptions, PostOptions, SwarmOptions } from './calls.ts'
import type { Fields } from './options.ts'

const text = z.string().optional()
const texts = z.array(z.string()).optional()
const number = z.number().optional()
const flag = z.boolean().optional()

export const swarmFields = {
  home: text,
  docs: texts,
  library: text,
  search: texts,
  allowDomains: texts,
  blockDomains: texts,
  allowHosts: texts,
  with: z.array(z.string('expected the path of a file whose default export is the role')).optional(),
  critics: number,
  engine: text,
  model: text,
  spendRealMoney: flag,
} satisfies Fields<SwarmOptions>

const terms = {
  after: text,
  budget: z.union([z.string(), z.number().transform(String)], "expected whole tokens, such as '2.5'").optional(),
  deadline: z.string("expected a time with its unit, such as '90s'").optional(),
  language: text,
  maxTokens: number,
  maxCostUsd: number,
}

export const postFields = { ...terms, words: number } satisfies Fields<PostOptions>

export const askFields = {
  format: z.looseObject({}, "expected a format such as { type: 'bool' }").pipe(formatSchema),
  ...terms,
  critics: number,
  threshold: number,
  validFor: text,
  callback: text,
  fresh: flag,
} satisfies Fields<AskOptions>
