import { open } from 'node:fs/promises'
import { z } from 'zod'

const maxHeaderBytes = 16 << 20

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().nonnegative()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
})

export type Weights = AsyncDisposable & {
  has(name: string): boolean
  shape(name: string): number[]
  /** `count` values of a tensor from `offset` on, or all of them. */
  read(name: string, offset?: number, count?: number): Promise<Float32Array>
}

const decoders: Record<string, { width: number; decode(bytes: ArrayBuffer): Float32Array }> = {
  F32: { width: 4, decode: (bytes) => new Float32Array(bytes) },
  F16: { width: 2, decode: (bytes) => new Float32Array(new Float16Array(bytes)) },
  BF16: {
    width: 2,
    decode: (bytes) => new Float32Array(Uint32Array.from(new Uint16Array(bytes), (x) => x << 16).buffer),
  },
}

/** Reads tensors from a `.safetensors` file on demand, so that a model never sits in memory whole. */
export async function openWeights(path: string): Promise<Weights> {
  const file = await open(path)
  async function bytesAt(position: number, length: number): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(length)
    const { bytesRead } = await file.read(bytes, 0, length, position)
    if (bytesRead < length) throw new Error('its weights file is cut short')
    return bytes.buffer
  }

  try {
    const headerBytes = Number(new DataView(await bytesAt(0, 8)).getBigUint64(0, true))
    if (headerBytes > maxHeaderBytes) throw new Error('its weights are not in the safetensors format')
    const header = z
      .record(z.string(), z.unknown())
      .parse(JSON.parse(Buffer.from(await bytesAt(8, headerBytes)).toString()))
    const entry = (name: string) => {
      if (!(name in header)) throw new Error(`its weights lack ${name}`)
      return entrySchema.parse(header[name])
    }
    return {
      has: (name) => name in header,
      shape: (name) => entry(name).shape,
      async read(name, offset = 0, count) {
        const {
          dtype,
          data_offsets: [start, end],
        } = entry(name)
        const decoder = decoders[dtype]
        if (!decoder) throw new Error(`its weights are of type ${dtype}`)
        const length = count === undefined ? end - start : count * decoder.width
        return decoder.decode(await bytesAt(8 + headerBytes + start + offset * decoder.width, length))
      },
      [Symbol.asyncDispose]: () => file.close(),
    }
  } catch (error) {
    await file.close()
    throw error
  }
}
