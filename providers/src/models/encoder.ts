import { join } from 'node:path'
import { z } from 'zod'
import { type ModelFiles, readJson } from './prepare.ts'
import { loadRuntime } from './runtime.ts'
import { openTokenizer, type Pair, type PairTokenizer } from './tokenizer.ts'

const configSchema = z.object({
  id2label: z.record(z.string(), z.string()).default({}),
  claim_prompt: z
    .string()
    .regex(/^(?=.*\{premise\})(?=.*\{claim\})/s)
    .max(400)
    .optional(),
})

export type Encoder = PairTokenizer & {
  /** The names of a classifier's outputs, by index. */
  labels: Record<string, string>
  /** Some fact-checking models were trained on a prompt, and not on a pair. */
  prompt?: string
  /** Gives a function that reads the model's outputs by name. */
  run(pair: Pair): Promise<(output: string) => number[]>
}

/**
 * Loads a model that reads pairs of texts. Pairs run one at a time: on a CPU a batch gains little, a score never
 * depends on its neighbours, and the event loop gets a turn between any two.
 */
export async function openEncoder(files: ModelFiles, runtime: string, threads: number): Promise<Encoder> {
  const { InferenceSession, Tensor } = loadRuntime(runtime)
  const config = configSchema.parse(await readJson(join(files.folder, 'config.json')))
  const tokenizer = await openTokenizer(files.folder)
  const session = await InferenceSession.create(files.onnx, {
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    // Several agents share the cores, so an idle thread must sleep. Memory patterns only help with fixed lengths.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
    enableMemPattern: false,
    logSeverityLevel: 4,
  })

  return {
    ...tokenizer,
    labels: config.id2label,
    prompt: config.claim_prompt,
    async run({ ids, segments }) {
      const inputs: Record<string, number[]> = {
        input_ids: ids,
        token_type_ids: segments,
        attention_mask: ids.map(() => 1),
      }
      const feeds = session.inputNames.map((name) => {
        const values = inputs[name]
        if (!values) throw new Error(`it needs an input named ${name}`)
        return [name, new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length])]
      })
      const outputs = await session.run(Object.fromEntries(feeds))
      return (name) => {
        const data = outputs[name]?.data
        if (!(data instanceof Float32Array)) throw new Error(`it has no output named ${name}`)
        return Array.from(data)
      }
    },
  }
}
