// What the artifacts of version 1 hold. That version passed over fields that it did not know, and so does this.
import { z } from 'zod'
import type { Docket, Filed } from '../../protocol/docket.ts'
import { addressSchema, decodeJson, hashSchema, signatureSchema } from '../../protocol/fields.ts'

const text = (most: number) => z.string().max(most)
const filled = (most: number) => text(most).min(1)
const count = z.int().nonnegative()
const hosts = z.array(text(253)).max(200)

const format = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('bool') }),
  z.strictObject({
    type: z.literal('uint'),
    unit: filled(60).optional(),
    scale: count.max(18),
    rounding: z.enum(['nearest', 'down', 'up']),
  }),
  z.strictObject({ type: z.literal('choice'), options: z.array(filled(200)).min(2).max(256) }),
  z.strictObject({ type: z.literal('text') }),
])

const source = z.object({
  id: filled(2048),
  uri: text(2048),
  title: text(300),
  kind: z.enum(['document', 'web']),
  publishedAt: z
    .string()
    .regex(/^\d{4}(-\d\d){0,2}$/)
    .optional(),
  retrievedAt: z.iso.date(),
})

const passage = z.object({
  source,
  index: count,
  text: filled(2000),
  heading: text(300).optional(),
  page: z.int().positive().optional(),
})
const claim = z.object({
  text: filled(1200),
  quote: filled(2000),
  passage: z.object({ source: filled(2048), index: count }),
})
const seal = z.object({ librarian: addressSchema, passages: z.array(hashSchema).max(100), signature: signatureSchema })
const task = z.object({
  aspect: filled(120),
  question: filled(2500),
  queries: z.array(filled(400)).max(8),
  claims: z.int().min(1).max(32),
})
const sentence = z.object({
  text: filled(1500),
  claims: z.array(text(8)).min(1).max(8),
  aspect: filled(120).optional(),
  inference: z.boolean().optional(),
})
const quantity = z.object({ amount: z.string().regex(/^\d{1,78}(\.\d{1,78})?$/), unit: text(60).optional() })

const schemas = {
  brief: z.object({
    question: filled(2000),
    language: z.string().regex(/^[A-Za-z0-9-]{2,35}$/),
    words: z.int().positive(),
    domains: z.object({ allow: hosts, block: hosts }),
    postedOn: z.iso.date(),
    ask: z.object({ format, library: text(100), salt: hashSchema.optional() }).optional(),
  }),
  tasks: z.array(task).max(15),
  finding: z.object({
    claims: z.array(claim).max(32),
    passages: z.array(passage).max(32),
    seals: z.array(seal).max(32),
    librarianDown: z.boolean(),
    read: count,
  }),
  notes: z.array(z.object({ reason: text(500), snapshot: z.boolean().optional() })).max(256),
  draft: z.object({
    answered: z.boolean(),
    sentences: z.array(sentence).max(256),
    disagreements: z.array(z.tuple([text(8), text(8)])).max(16),
  }),
  notice: z.object({
    kind: z.enum(['skipped', 'no-hits', 'rate-limited', 'blocked', 'down']),
    subject: text(2048),
    message: text(500),
  }),
  grounds: z.object({
    value: z.union([z.boolean(), quantity, count, z.string()]).optional(),
    claims: z.array(text(8)).max(16),
    reason: z.string().transform((reason) => reason.slice(0, 500)),
    failed: z.boolean().optional(),
  }),
}

export type Contents = { [Kind in keyof typeof schemas]: z.infer<(typeof schemas)[Kind]> }

const readers: { [Kind in keyof Contents]: z.ZodType<Contents[Kind]> } = schemas
const wrapperSchema = z.object({ version: z.literal(1), content: z.unknown() })

/** `undefined` if the artifact is missing, locked or malformed. */
export function contentOf<Kind extends keyof Contents>(
  docket: Docket,
  message: Filed,
  kind: Kind,
): Contents[Kind] | undefined {
  const plain = docket.plainBytes(message)
  return plain && readers[kind].safeParse(decodeJson(plain, wrapperSchema)?.content).data
}
