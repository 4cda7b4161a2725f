import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { type Env, isOffline } from '../downloads/env.ts'
import { causeOf, idleWatch } from './network.ts'

/** A hub that cannot be reached should cost seconds. One that has begun to send gets longer. */
const answerMs = 10_000
const stallMs = 60_000
const maxFileBytes = 4 * 2 ** 30

type Download = { env: Env; signal: AbortSignal; onProgress(done: number, total: number | undefined): void }

/** Saves one file of a model from the Hugging Face hub or a mirror. Gives false if the model has no such file. */
export async function downloadFile(model: string, file: string, to: string, { env, signal, onProgress }: Download) {
  if (isOffline(env)) throw new Error('it has not been downloaded, and HF_HUB_OFFLINE is set')
  const url = URL.parse(
    `${(env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')}/${model}/resolve/main/${file}`,
  )
  if (!url) throw new Error('HF_ENDPOINT is not a URL')
  using watch = idleWatch(signal, answerMs)
  const unreachable = (error: unknown): never => {
    signal.throwIfAborted()
    throw new Error(`the download from ${url.host} failed (${watch.stalled ? 'no answer' : causeOf(error)})`)
  }

  // `fetch` drops the token when the hub redirects to its file servers.
  const token = env.HF_TOKEN?.trim()
  if (token && !/^[!-~]+$/.test(token)) throw new Error('HF_TOKEN holds characters that no token has')
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {}
  const response = await fetch(url, { headers, signal: watch.signal }).catch(unreachable)
  if (!response.ok || !response.body) {
    await response.body?.cancel()
    if (response.status === 404) return false
    throw new Error(`${url.host} answered ${response.status}`)
  }

  const total = Number(response.headers.get('content-length')) || undefined
  let done = 0
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      watch.renew(stallMs)
      done += chunk.length
      if (done > maxFileBytes) throw new Error(`${file} is over 4 GiB`)
      onProgress(done, total)
      yield chunk
    }
  }
  await pipeline(counted(response.body), createWriteStream(to)).catch(unreachable)
  return true
}
