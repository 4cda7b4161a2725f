import { open, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { architectures, type Convertible } from './architectures.ts'
import { Graph, weightsFile } from './graph.ts'
import { type Layer, type Layers, layersOf } from './layers.ts'
import { openWeights } from './safetensors.ts'

type Conversion = { config: Convertible; signal: AbortSignal; onProgress(done: number, total: number): void }

/**
 * Turns an encoder's published weights into `model.onnx`. Most models have no ONNX build, and
 * exporting one takes Python and PyTorch. The graph takes one sequence at a time, so it needs no padding or mask.
 */
export async function convertModel(from: string, folder: string, { config, signal, onProgress }: Conversion) {
  await using weights = await openWeights(from)
  await using file = await open(join(folder, weightsFile), 'w')
  const graph = new Graph(file)
  const layers = layersOf(graph, weights, config.layer_norm_eps)
  const names = architectures[config.model_type]
  // A few of DeBERTa's activations are so large that rounding to their scale wipes out the rest.
  const linear = config.model_type === 'deberta-v2' ? layers.exactLinear : layers.quantisedLinear
  const add = (a: string, b: string) => graph.op('Add', [a, b])

  const ids = graph.input('input_ids')
  const length = graph.op('Size', [ids])
  const positions = graph.op('Range', [graph.integers(0), length, graph.integers(1)])
  // A model of sentence embeddings is saved as the bare encoder, with no head.
  const embeds = weights.has('embeddings.word_embeddings.weight')
  const root = embeds ? '' : `${names.root}.`
  const embeddings = `${root}embeddings`
  let hidden = (await layers.embedding(`${embeddings}.word_embeddings`))(ids)
  if (config.model_type !== 'deberta-v2') {
    const rows = add(positions, graph.integers(names.firstPosition))
    const segments =
      config.model_type === 'bert' ? graph.input('token_type_ids') : graph.op('Mul', [positions, graph.integers(0)])
    hidden = add(hidden, graph.op('Gather', [await layers.floats(`${embeddings}.position_embeddings.weight`), rows]))
    hidden = add(
      hidden,
      graph.op('Gather', [await layers.floats(`${embeddings}.token_type_embeddings.weight`), segments]),
    )
  }
  hidden = (await layers.norm(`${embeddings}.LayerNorm`))(hidden)

  const headSize = config.hidden_size / config.num_attention_heads
  const heads = (value: string, perm: number[]) =>
    graph.op('Transpose', [graph.op('Reshape', [value, graph.integers([0, -1, headSize])])], { perm })
  const relative = config.model_type === 'deberta-v2' && (await relativeAttention(graph, layers, config, positions))
  const scale = graph.scalar((headSize * (relative ? 3 : 1)) ** -0.5)
  const findsAnswers = weights.has('qa_outputs.weight')

  for (let index = 0; index < config.num_hidden_layers; index++) {
    signal.throwIfAborted()
    onProgress(index, config.num_hidden_layers)
    const block = `${root}${names.blocks}.${index}`
    const query = await linear(`${block}.${names.query}`)
    const key = await linear(`${block}.${names.key}`)
    const value = await linear(`${block}.${names.value}`)

    const queries = heads(query(hidden), [1, 0, 2])
    const keys = heads(key(hidden), [1, 0, 2])
    let scores = graph.op('MatMul', [queries, graph.op('Transpose', [keys], { perm: [0, 2, 1] })])
    if (relative) {
      const byHead = (layer: Layer) => (rows: string) => heads(layer(rows), [1, 2, 0])
      scores = add(scores, relative(queries, keys, byHead(query), byHead(key)))
    }
    const attention = graph.op('Softmax', [graph.op('Mul', [scores, scale])])
    const mixed = graph.op('MatMul', [attention, heads(value(hidden), [1, 0, 2])])
    let merged = graph.op('Reshape', [graph.op('Transpose', [mixed], { perm: [1, 0, 2] }), graph.integers([0, -1])])

    // A classifier reads only the first token, so the last block can leave the others out.
    if (!findsAnswers && !embeds && index === config.num_hidden_layers - 1) {
      merged = graph.op('Gather', [merged, graph.integers([0])])
      hidden = graph.op('Gather', [hidden, graph.integers([0])])
    }
    const attended = (await linear(`${block}.${names.attended}`))(merged)
    hidden = (await layers.norm(`${block}.${names.attendedNorm}`))(add(hidden, attended))
    const wide = graph.op('com.microsoft:Gelu', [(await linear(`${block}.${names.widen}`))(hidden)])
    const narrow = (await linear(`${block}.${names.narrow}`))(wide)
    hidden = (await layers.norm(`${block}.${names.outputNorm}`))(add(hidden, narrow))
  }

  if (embeds) graph.output('last_hidden_state', hidden)
  else if (findsAnswers) {
    const logits = (await layers.exactLinear('qa_outputs'))(hidden)
    graph.output('start_logits', graph.op('Gather', [logits, graph.integers(0)], { axis: 1 }))
    graph.output('end_logits', graph.op('Gather', [logits, graph.integers(1)], { axis: 1 }))
  } else {
    const [pooler, activation, classifier] = names.head
    const pooled = graph.op(activation, [(await layers.exactLinear(pooler))(hidden)])
    graph.output('logits', (await layers.exactLinear(classifier))(pooled))
  }
  await writeFile(join(folder, 'model.onnx'), graph.encode())
  await file.sync()
  onProgress(config.num_hidden_layers, config.num_hidden_layers)
}

/** The row of DeBERTa's table for each distance between tokens: exact nearby, and logarithmic further off. */
function distanceRows(buckets: number, longest: number): number[] {
  const near = buckets / 2
  return Array.from({ length: 2 * longest - 1 }, (_, index) => {
    const distance = index - (longest - 1)
    const size = Math.abs(distance)
    const far = Math.ceil((Math.log(size / near) / Math.log((longest - 1) / near)) * (near - 1)) + near
    return Math.min(2 * buckets - 1, Math.max(0, buckets + (size <= near ? distance : Math.sign(distance) * far)))
  })
}

/** DeBERTa's two further terms of attention: from content to distance, and from distance to content. */
async function relativeAttention(
  graph: Graph,
  layers: Layers,
  config: Extract<Convertible, { model_type: 'deberta-v2' }>,
  positions: string,
) {
  const longest = config.max_position_embeddings
  const table = (await layers.norm('deberta.encoder.LayerNorm'))(
    await layers.floats('deberta.encoder.rel_embeddings.weight'),
  )
  const distances = graph.op('Sub', [graph.op('Unsqueeze', [positions, graph.integers([1])]), positions])
  const rows = graph.op('Gather', [
    graph.integers(distanceRows(config.position_buckets, longest)),
    graph.op('Add', [distances, graph.integers(longest - 1)]),
  ])
  // A short text uses only the middle of the table.
  const bound = (reduce: string) => graph.op('Reshape', [graph.op(reduce, [rows]), graph.integers([1])])
  const first = bound('ReduceMin')
  const range = [first, graph.op('Add', [bound('ReduceMax'), graph.integers(1)]), graph.integers([2])]
  const forward = graph.op('Expand', [
    graph.op('Sub', [rows, first]),
    graph.integers([config.num_attention_heads, 1, 1]),
  ])
  const swap = (value: string) => graph.op('Transpose', [value], { perm: [0, 2, 1] })
  const backward = swap(forward)
  const term = (content: string, project: Layer, picks: string) => {
    const all = graph.op('MatMul', [content, graph.op('Slice', [project(table), ...range])])
    return graph.op('GatherElements', [all, picks], { axis: 2 })
  }
  return (queries: string, keys: string, query: Layer, key: Layer) =>
    graph.op('Add', [term(queries, key, forward), swap(term(keys, query, backward))])
}
