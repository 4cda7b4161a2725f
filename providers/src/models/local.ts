import { hash } from 'node:crypto'
import { availableParallelism } from 'node:os'
import { basename, isAbsolute } from 'node:path'
import { type Models, messageOf, SwarmError } from '@scholar-swarm/sdk'
import { type Encoder, openEncoder } from './encoder.ts'
import { answerSpan, entailment, relevance } from './heads.ts'
import { type ModelFiles, type Preparation, prepareModel } from './prepare.ts'
import { findRuntime, loadRuntime } from './runtime.ts'

export type ModelKind = 'ranker' | 'answerer' | 'checker'

export const defaultModels: Record<ModelKind, string> = {
  ranker: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  answerer: 'deepset/tinyroberta-squad2',
  checker: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
}

const maxRememberedResults = 20_000

/** A model's files were found, but it could not be loaded or run. */
class ModelFailedError extends SwarmError {
  override readonly name = 'Models.ModelFailedError'
  constructor(id: string, { folder }: ModelFiles, cause: unknown) {
    super(`The model ${id} failed: ${messageOf(cause)}.`, {
      fix: `Check that ${folder} holds the right kind of model. If it is in the cache, delete it to download it again.`,
      cause,
    })
  }
}

export type LocalOptions = Pick<Preparation, 'cacheFolder'> &
  Partial<Preparation> & {
    wanted: readonly ModelKind[]
    /** Replaces defaults, each by a name on the hub or the absolute path of a folder. */
    models?: Partial<Record<ModelKind, string>>
    threads?: number
    /** Hears of each model that had to be left out, and why. */
    onNotice(message: string): void
  }

/**
 * Gets the wanted models, downloading those that are not in the cache. One that cannot be had is left out with a
 * notice. Each takes memory only from its first call.
 *
 * @example
 * const { checker } = await localModels({ wanted: ['checker'], cacheFolder, onNotice: console.error })
 */
export async function localModels(options: LocalOptions): Promise<Models> {
  const { env = process.env, signal = new AbortController().signal, onProgress = () => {} } = options
  const preparation = { cacheFolder: options.cacheFolder, env, signal, onProgress }
  const threads = options.threads ?? Math.min(4, availableParallelism())
  const models: Models = {}
  const reasons = new Map<ModelKind, string>()
  let runtime: Promise<string> | undefined

  async function add(kind: ModelKind): Promise<void> {
    const model = options.models?.[kind] ?? defaultModels[kind]
    // The id is recorded in what a node signs, where the path of a folder has no place.
    const id = isAbsolute(model) ? basename(model) : model
    try {
      const files = await prepareModel(model, preparation)
      runtime ??= findRuntime(preparation)
      const path = await runtime
      loadRuntime(path)
      Object.assign(
        models,
        adapt(kind, id, files, () => openEncoder(files, path, threads)),
      )
    } catch (error) {
      signal.throwIfAborted()
      reasons.set(kind, `Going on without the ${kind} ${id}: ${messageOf(error).split('\n')[0]}.`)
    }
  }

  await Promise.all(options.wanted.map(add))
  for (const kind of options.wanted) {
    const reason = reasons.get(kind)
    if (reason) options.onNotice(reason)
  }
  return models
}

function adapt(kind: ModelKind, id: string, files: ModelFiles, open: () => Promise<Encoder>): Models {
  let encoder: Promise<Encoder> | undefined

  function overPairs<Result>(head: (encoder: Encoder, first: string, second: string) => Promise<Result>) {
    const remembered = new Map<string, { result: Result }>()
    return async (pairs: [string, string][], signal: AbortSignal): Promise<Result[]> => {
      const results: Result[] = []
      for (const pair of pairs) {
        signal.throwIfAborted()
        const key = hash('sha1', JSON.stringify(pair), 'base64')
        try {
          encoder ??= open()
          const known = remembered.get(key) ?? { result: await head(await encoder, ...pair) }
          if (remembered.size >= maxRememberedResults) remembered.clear()
          remembered.set(key, known)
          results.push(known.result)
        } catch (error) {
          throw new ModelFailedError(id, files, error)
        }
      }
      return results
    }
  }

  if (kind === 'ranker') {
    const run = overPairs(relevance)
    return {
      ranker: {
        id,
        rank: (query, texts, { signal }) =>
          run(
            texts.map((text) => [query, text]),
            signal,
          ),
      },
    }
  }
  if (kind === 'answerer') {
    const run = overPairs(answerSpan)
    return {
      answerer: {
        id,
        answer: (question, texts, { signal }) =>
          run(
            texts.map((text) => [question, text]),
            signal,
          ),
      },
    }
  }
  const run = overPairs(entailment)
  return {
    checker: {
      id,
      check: (pairs, { signal }) =>
        run(
          pairs.map(({ premise, claim }) => [premise, claim]),
          signal,
        ),
    },
  }
}
