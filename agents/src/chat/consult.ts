import type { ChatModel, Context } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { askJson, UnusableReplyError } from './askJson.ts'
import { fitEvidence } from './evidence.ts'

/*
 * These limits are told to the server but not checked here. A server that enforces them keeps a small model from
 * looping or leaving a field empty, and where none does, one slip does not cost the whole reply.
 */
export const upTo = <Item extends z.ZodType>(maxItems: number, item: Item) => z.array(item).meta({ maxItems })
export const oneOf = (values: string[]) => z.string().meta({ enum: values })
export const phrase = (minLength: number) => z.string().meta({ minLength })

type Consultation<Reply> = {
  system: string
  /** Fenced blocks, most important first. Those that the model has no room for are left out. */
  evidence: readonly string[]
  request: string
  schema: z.ZodType<Reply>
  maxTokens: number
}

/**
 * Asks the chat model. A model that cannot answer in the right shape gives `undefined`, and the caller does without
 * it. An endpoint that fails still throws, because that is for its operator to mend.
 */
export async function consult<Reply>(
  chat: ChatModel,
  { system, evidence, request, schema, maxTokens }: Consultation<Reply>,
  context: Context,
): Promise<Reply | undefined> {
  const shown = fitEvidence(chat, evidence, { prompt: system + request, maxTokens })
  if (evidence.length > 0 && shown.length === 0) return undefined
  try {
    return await askJson(context, { system, user: [...shown, request].join('\n\n'), schema, maxTokens })
  } catch (error) {
    if (error instanceof UnusableReplyError) return undefined
    throw error
  }
}
