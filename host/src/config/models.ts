import { z } from 'zod'
import { computeSettingsSchema } from './services.ts'

export const engineSchema = z.enum(['llm', 'local', 'lexical'])
const name = z.string().trim().min(1).max(1000)

export const pricesSchema = z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() })

const settings = {
  engine: engineSchema.optional(),
  /** The base URL of an OpenAI-compatible API. */
  endpoint: z.url({ protocol: /^https?$/ }).optional(),
  model: name.optional(),
  /** The name of the environment variable that holds the key. The key itself never goes in a file. */
  keyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, 'Give the name of an environment variable, such as OPENAI_API_KEY, not the key')
    .optional(),
  contextTokens: z.int().min(1024).optional(),
  /** US dollars per million tokens. */
  prices: pricesSchema.optional(),
  /** Sent as `reasoning_effort`: none, low, medium or high. */
  reasoningEffort: z
    .string()
    .regex(/^[a-z]{1,20}$/)
    .optional(),
  /** How many calls each agent may have at the endpoint at once. */
  callsAtOnce: z.int().min(1).max(64).optional(),
  /** Each of these is a name on the Hugging Face hub, or a folder. */
  ranker: name.optional(),
  answerer: name.optional(),
  checker: name.optional(),
  multilingualRanker: name.optional(),
  multilingualChecker: name.optional(),
  embedder: name.optional(),
  zeroG: computeSettingsSchema.optional(),
  threads: z.int().min(1).max(64).optional(),
}
const roleSchema = z.strictObject(settings)
export type ModelSettings = z.infer<typeof roleSchema>

/** The `[models]` table of the configuration. A role's own table overrides it key by key. */
export const modelsConfigSchema = z.strictObject({
  ...settings,
  /** Caps on what all chat models together may use for each bounty that this home posts. */
  maxTokens: z.int().positive().optional(),
  maxCostUsd: z.number().positive().optional(),
  planner: roleSchema.optional(),
  researcher: roleSchema.optional(),
  critic: roleSchema.optional(),
  synthesizer: roleSchema.optional(),
})
export type ModelsConfig = z.infer<typeof modelsConfigSchema>
