import type { FileHandle } from 'node:fs/promises'

// The few messages of onnx.proto that a graph needs, by their field numbers.

function varint(value: number): Buffer {
  const bytes: number[] = []
  let rest = BigInt.asUintN(64, BigInt(value))
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128)
  return Buffer.from([...bytes, Number(rest)])
}

const integer = (field: number, value: number) => Buffer.concat([varint(field << 3), varint(value)])

function message(field: number, ...parts: (string | Uint8Array)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)))
  return Buffer.concat([varint((field << 3) | 2), varint(body.length), body])
}

export const dataTypes = { float: 1, int8: 3, int64: 7 } as const

type Attribute = number | number[] | { float: number }
type Values = Float32Array | Int8Array | BigInt64Array

const bytesOf = (values: Values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength)

function attribute(name: string, value: Attribute): Buffer {
  const typed = (type: number, ...fields: Buffer[]) => message(5, message(1, name), ...fields, integer(20, type))
  if (typeof value === 'number') return typed(2, integer(3, value))
  if (Array.isArray(value)) return typed(7, ...value.map((item) => integer(8, item)))
  return typed(1, Buffer.concat([varint((2 << 3) | 5), bytesOf(Float32Array.of(value.float))]))
}

function valueInfo(field: number, name: string, type: number, ...shape: Buffer[]): Buffer {
  return message(field, message(1, name), message(2, message(1, integer(1, type), ...shape)))
}

export const weightsFile = 'weights.bin'
const pageBytes = 4096

/** Builds an ONNX model. Values are known by name. Weights go to a file of their own, which the runtime maps. */
export class Graph {
  readonly #fields: Buffer[] = []
  readonly #weights: FileHandle
  #written = 0
  #named = 0

  constructor(weights: FileHandle) {
    this.#weights = weights
  }

  /** Declares an input of one sequence of integers, and gives it without its batch axis. */
  input(name: string): string {
    const shape = message(2, message(1, integer(1, 1)), message(1, message(2, 'tokens')))
    this.#fields.push(valueInfo(11, name, dataTypes.int64, shape))
    return this.op('Squeeze', [name, this.integers([0])])
  }

  output(name: string, value: string): void {
    this.#node('Identity', [value], name, {})
    this.#fields.push(valueInfo(12, name, dataTypes.float))
  }

  /** `type` may start with a domain, as in `com.microsoft:Gelu`. */
  op(type: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const name = `v${this.#named++}`
    this.#node(type, inputs, name, attributes)
    return name
  }

  integers(values: number | number[]): string {
    const data = bytesOf(BigInt64Array.from([values].flat(), BigInt))
    return this.#tensor('int64', Array.isArray(values) ? [values.length] : [], message(9, data))
  }

  scalar(value: number): string {
    return this.#tensor('float', [], message(9, bytesOf(Float32Array.of(value))))
  }

  async weight(type: keyof typeof dataTypes, shape: number[], values: Values): Promise<string> {
    const offset = Math.ceil(this.#written / pageBytes) * pageBytes
    const bytes = bytesOf(values)
    for (let done = 0; done < bytes.length; ) {
      done += (await this.#weights.write(bytes, done, bytes.length - done, offset + done)).bytesWritten
    }
    this.#written = offset + bytes.length
    const place = Object.entries({ location: weightsFile, offset, length: bytes.length })
    const entries = place.map(([key, value]) => message(13, message(1, key), message(2, String(value))))
    return this.#tensor(type, shape, ...entries, integer(14, 1))
  }

  encode(): Buffer {
    const opset = (domain: string, version: number) => message(8, message(1, domain), integer(2, version))
    const graph = message(7, message(2, 'encoder'), ...this.#fields)
    return Buffer.concat([integer(1, 8), graph, opset('', 17), opset('com.microsoft', 1)])
  }

  #tensor(type: keyof typeof dataTypes, shape: number[], ...data: Buffer[]): string {
    const name = `v${this.#named++}`
    const dims = shape.map((size) => integer(1, size))
    this.#fields.push(message(5, ...dims, integer(2, dataTypes[type]), message(8, name), ...data))
    return name
  }

  #node(type: string, inputs: string[], output: string, attributes: Record<string, Attribute>): void {
    const [operator = type, domain = ''] = type.split(':').reverse()
    this.#fields.push(
      message(
        1,
        ...inputs.map((input) => message(1, input)),
        message(2, output),
        message(4, operator),
        ...Object.entries(attributes).map(([name, value]) => attribute(name, value)),
        message(7, domain),
      ),
    )
  }
}
