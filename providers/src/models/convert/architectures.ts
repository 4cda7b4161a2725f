import { z } from 'zod'

/** Where a family of encoders keeps each layer in its checkpoints. */
export type Architecture = {
  root: string
  /** What the numbered blocks are under. */
  blocks: string
  query: string
  key: string
  value: string
  attended: string
  attendedNorm: string
  widen: string
  narrow: string
  outputNorm: string
  /** The classifier: a layer, its activation and the layer that gives the logits. */
  head: [string, string, string]
  /** The row of the position table that the first token gets. */
  firstPosition: number
}

const bert: Architecture = {
  root: 'bert',
  blocks: 'encoder.layer',
  query: 'attention.self.query',
  key: 'attention.self.key',
  value: 'attention.self.value',
  attended: 'attention.output.dense',
  attendedNorm: 'attention.output.LayerNorm',
  widen: 'intermediate.dense',
  narrow: 'output.dense',
  outputNorm: 'output.LayerNorm',
  head: ['bert.pooler.dense', 'Tanh', 'classifier'],
  firstPosition: 0,
}

const roberta: Architecture = {
  ...bert,
  root: 'roberta',
  head: ['classifier.dense', 'Tanh', 'classifier.out_proj'],
  firstPosition: 2,
}

export const architectures = {
  bert,
  roberta,
  'xlm-roberta': roberta,
  'deberta-v2': {
    ...bert,
    root: 'deberta',
    query: 'attention.self.query_proj',
    key: 'attention.self.key_proj',
    value: 'attention.self.value_proj',
    head: ['pooler.dense', 'com.microsoft:Gelu', 'classifier'],
  },
} satisfies Record<string, Architecture>

const shared = {
  num_hidden_layers: z.int().min(1).max(48),
  num_attention_heads: z.int().min(1),
  hidden_size: z.int().min(1),
  hidden_act: z.literal('gelu'),
  layer_norm_eps: z.number().default(1e-12),
}

/** The settings of a `config.json` that can be converted. Any other would give wrong answers without failing. */
export const convertibleSchema = z.discriminatedUnion('model_type', [
  z.object({
    ...shared,
    model_type: z.enum(['bert', 'roberta', 'xlm-roberta']),
    position_embedding_type: z.literal('absolute').optional(),
  }),
  // DeBERTa v3 goes by the name of v2.
  z.object({
    ...shared,
    model_type: z.literal('deberta-v2'),
    relative_attention: z.literal(true),
    share_att_key: z.literal(true),
    position_biased_input: z.literal(false),
    norm_rel_ebd: z.literal('layer_norm'),
    pos_att_type: z.union([z.array(z.enum(['c2p', 'p2c'])).length(2), z.enum(['p2c|c2p', 'c2p|p2c'])]),
    position_buckets: z.int().min(4),
    max_position_embeddings: z.int().min(1).max(8192),
    max_relative_positions: z.literal(-1).optional(),
    conv_kernel_size: z.literal(0).optional(),
  }),
])
export type Convertible = z.infer<typeof convertibleSchema>
