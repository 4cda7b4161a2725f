import { z } from 'zod'
import { causeOf } from '../network.ts'
import { ChatFailedError, fixFor } from './errors.ts'
import { authorization, endpointUrl } from './openAi.ts'

const size = z.int().positive().optional().catch(undefined)
const listSchema = z.object({
  data: z
    .array(
      z.object({
        id: z.string().max(300),
        owned_by: z.string().nullish(),
        max_model_len: size,
        context_length: size,
        meta: z.object({ n_ctx: size }).nullish(),
      }),
    )
    .nullable(),
})

/** Ollama cuts a longer prompt without saying so, and its API does not tell the window. This is its smallest default. */
const ollamaWindow = 4096

export type ServedModel = { id: string; contextTokens: number | undefined; anyName: boolean }

/**
 * The models that an endpoint serves, or `undefined` if it is there but does not list them. `anyName` marks a model
 * that answers whatever name is asked for, as llama.cpp's does.
 */
export async function listModels(
  { baseUrl, apiKey }: { baseUrl: string; apiKey?: string },
  { signal, timeoutMs }: { signal: AbortSignal; timeoutMs: number },
): Promise<ServedModel[] | undefined> {
  const url = endpointUrl(baseUrl, 'models')
  const timeout = AbortSignal.timeout(timeoutMs)
  const request = {
    headers: authorization(apiKey),
    redirect: 'manual',
    signal: AbortSignal.any([signal, timeout]),
  } as const
  const response = await fetch(url, request).catch((error) => {
    signal.throwIfAborted()
    throw new ChatFailedError(
      `The chat endpoint at ${url.host} cannot be reached (${timeout.aborted ? 'no answer' : causeOf(error)}).`,
      {
        fix: 'Start the server or correct its address, or run with --engine local.',
      },
    )
  })
  const list = listSchema.safeParse(await response.json().catch(() => undefined)).data
  if (response.status === 401) {
    const problem = apiKey ? 'refused the API key' : 'needs an API key'
    throw new ChatFailedError(`The chat endpoint at ${url.host} ${problem}.`, { fix: fixFor(401) })
  }
  if (!list) return undefined
  return (list.data ?? []).map((model) => {
    const ollama = model.owned_by === 'library' || url.port === '11434'
    return {
      id: model.id,
      contextTokens:
        model.meta?.n_ctx ?? model.max_model_len ?? model.context_length ?? (ollama ? ollamaWindow : undefined),
      anyName: model.owned_by === 'llamacpp',
    }
  })
}
