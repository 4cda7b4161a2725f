import { dataTypes, type Graph } from './graph.ts'
import type { Weights } from './safetensors.ts'

const rowsAtOnce = 4096

/** Rounds each run of `size` values to whole numbers of at most `top`, with a scale of its own. */
function quantise(values: Float32Array, size: number, rounded: Int8Array, scales: Float32Array, top: number): void {
  for (let block = 0, start = 0; start < values.length; block++, start += size) {
    let largest = 1e-12
    for (let at = start; at < start + size; at++) largest = Math.max(largest, Math.abs(values[at] ?? 0))
    scales[block] = largest / top
    const factor = top / largest
    for (let at = start; at < start + size; at++) rounded[at] = Math.floor((values[at] ?? 0) * factor + 0.5)
  }
}

/** Maps a value of the graph to another. */
export type Layer = (input: string) => string
export type Layers = ReturnType<typeof layersOf>

/** The layers that encoders are made of, each loaded by the name that it has in the checkpoint. */
export function layersOf(graph: Graph, weights: Weights, epsilon: number) {
  const floats = async (name: string) => graph.weight('float', weights.shape(name), await weights.read(name))

  async function exactLinear(name: string): Promise<Layer> {
    const parameters = [await floats(`${name}.weight`), await floats(`${name}.bias`)]
    return (input) => graph.op('Gemm', [input, ...parameters], { transB: 1 })
  }

  async function quantisedLinear(name: string): Promise<Layer> {
    const [outputs = 0, inputs = 0] = weights.shape(`${name}.weight`)
    const rounded = new Int8Array(outputs * inputs)
    const scales = new Float32Array(outputs)
    // The eighth bit is left free: processors without VNNI add products in 16 bits, which would overflow.
    quantise(await weights.read(`${name}.weight`), inputs, rounded, scales, 63)
    const transposed = new Int8Array(rounded.length)
    for (let row = 0; row < outputs; row++) {
      for (let column = 0; column < inputs; column++)
        transposed[column * outputs + row] = rounded[row * inputs + column] ?? 0
    }
    const matrix = await graph.weight('int8', [inputs, outputs], transposed)
    const scale = await graph.weight('float', [outputs], scales)
    const bias = await floats(`${name}.bias`)
    return (input) => graph.op('com.microsoft:DynamicQuantizeMatMul', [input, matrix, scale, '', bias])
  }

  async function norm(name: string): Promise<Layer> {
    const parameters = [await floats(`${name}.weight`), await floats(`${name}.bias`)]
    return (input) => graph.op('LayerNormalization', [input, ...parameters], { epsilon: { float: epsilon } })
  }

  async function embedding(name: string): Promise<Layer> {
    const [rows = 0, width = 0] = weights.shape(`${name}.weight`)
    const rounded = new Int8Array(rows * width)
    const scales = new Float32Array(rows)
    for (let row = 0; row < rows; row += rowsAtOnce) {
      const values = await weights.read(`${name}.weight`, row * width, Math.min(rowsAtOnce, rows - row) * width)
      quantise(values, width, rounded.subarray(row * width), scales.subarray(row), 127)
    }
    const table = await graph.weight('int8', [rows, width], rounded)
    const scale = await graph.weight('float', [rows, 1], scales)
    return (ids) => {
      const found = graph.op('Cast', [graph.op('Gather', [table, ids])], { to: dataTypes.float })
      return graph.op('Mul', [found, graph.op('Gather', [scale, ids])])
    }
  }

  return { floats, exactLinear, quantisedLinear, norm, embedding }
}
