import { SwarmError } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { parseJson } from './stream.ts'

const maxErrorBytes = 16 << 10

/** The endpoint could not be reached, refused the request, or kept failing. */
export class ChatFailedError extends SwarmError {
  override readonly name = 'Models.ChatFailedError'
}

const wording = z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)])
const bodySchema = z.union([z.object({ error: wording }).transform(({ error }) => error), wording])

export async function readError(response: Response): Promise<string> {
  let body = ''
  try {
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      body += text
      if (body.length > maxErrorBytes) break
    }
  } catch {
    // The status says enough.
  }
  return body
}

/** A server's own words, on one line. Servers echo a key that they refuse, whole or masked, so that is taken out. */
export function serverMessage(body: string, apiKey: string | undefined): string {
  const message = bodySchema.safeParse(parseJson(body)).data ?? (body.trimStart().startsWith('<') ? '' : body)
  const clean = (apiKey ? message.replaceAll(apiKey, '[key]') : message).replace(/\S*\*{3}\S*/g, '[key]')
  return clean
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 300)
    .replace(/\.$/, '')
}

export function fixFor(status: number): string {
  if (status === 401 || status === 403) return 'Check the API key, and that it may use this model.'
  if (status === 404) return 'Check the name of the model, and the base URL, which usually ends in /v1.'
  if (status === 402 || status === 429) return 'Check the quota of the account, or try again later.'
  return 'Check the server and its log, or run with --engine local.'
}

/** Whether a refusal is about the context window, and the size of the window where the server gives it. */
export function overflowIn(body: string): { window: number | undefined } | undefined {
  if (!/context[ _](length|size|window)|prompt is too long|maximum (prompt|model) length/i.test(body)) return undefined
  const size = /"n_ctx":\s*(\d+)|(?:context|prompt|model) length (?:is |of )?(?:only )?\(?(\d+)|> (\d+) maximum/i.exec(
    body,
  )
  return { window: size ? Number(size[1] ?? size[2] ?? size[3]) : undefined }
}
