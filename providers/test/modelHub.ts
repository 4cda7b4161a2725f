import { serve } from './site.ts'

const width = 8
const words = '[PAD] [UNK] [CLS] [SEP] a dam wall holds water sand'.split(' ')

function safetensors(tensors) {
  const header = {}
  const values = []
  for (const [name, shape] of Object.entries(tensors)) {
    const start = values.length
    for (let left = shape.reduce((a, b) => a * b); left > 0; left--) values.push(Math.sin(values.length ** 2))
    header[name] = { dtype: 'F32', shape, data_offsets: [start * 4, values.length * 4] }
  }
  const json = Buffer.from(JSON.stringify(header))
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer),
    json,
    Buffer.from(Float32Array.from(values).buffer),
  ])
}

/** The files of a one-layer BERT classifier with arbitrary weights, as the hub would hold them. */
export function tinyModel(labels = ['relevant']) {
  const layer = (name, ...shape) => ({ [`${name}.weight`]: shape, [`${name}.bias`]: [shape[0]] })
  const block = 'bert.encoder.layer.0'
  const dense = [
    'attention.self.query',
    'attention.self.key',
    'attention.self.value',
    'attention.output.dense',
    'intermediate.dense',
    'output.dense',
  ]
  const weights = Object.assign(
    {
      'bert.embeddings.word_embeddings.weight': [words.length, width],
      'bert.embeddings.position_embeddings.weight': [512, width],
      'bert.embeddings.token_type_embeddings.weight': [2, width],
    },
    ...['bert.embeddings', `${block}.attention.output`, `${block}.output`].map((name) =>
      layer(`${name}.LayerNorm`, width),
    ),
    ...dense.map((name) => layer(`${block}.${name}`, width, width)),
    layer('bert.pooler.dense', width, width),
    layer('classifier', labels.length, width),
  )
  const config = {
    model_type: 'bert',
    hidden_size: width,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    hidden_act: 'gelu',
    id2label: { ...labels },
  }
  const tokenizer = {
    added_tokens: words.slice(0, 4).map((content, id) => ({ id, content, special: true })),
    normalizer: { type: 'BertNormalizer', lowercase: true },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
    decoder: { type: 'WordPiece', prefix: '##' },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(words.map((word, id) => [word, id])),
    },
  }
  return {
    'config.json': JSON.stringify(config),
    'tokenizer.json': JSON.stringify(tokenizer),
    'model.safetensors': safetensors(weights),
  }
}

/** A hub that holds `models`, and like the real one sends large files from another host. A file may be a handler. */
export async function modelHub(models) {
  const send = (path, response) => {
    const [, model, name] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(path) ?? []
    const file = models[model]?.[name]
    if (typeof file === 'function') return file(response)
    if (file) return response.writeHead(200, { 'content-length': Buffer.byteLength(file) }).end(file)
    response.writeHead(models[model] ? 404 : 401).end()
  }
  const files = await serve(({ url: { pathname: path } }, response) => send(path, response))
  const hub = await serve(({ url: { pathname: path } }, response) =>
    path.endsWith('.json') ? send(path, response) : response.writeHead(302, { location: files.url + path }).end(),
  )
  return { ...hub, files }
}
