import { z } from 'zod'
import { InputError } from '../errors.ts'
import { type ClaimData, customSchema } from '../evidence/custom.ts'
import type { Passage, Source } from '../evidence/source.ts'
import type { Claim } from '../evidence/work.ts'
import type { ClaimKind } from './roles.ts'

const method = z.custom((value) => typeof value === 'function', 'expected a function')

export const kindSchema = z.object({
  name: customSchema.shape.kind,
  restsOn: customSchema.shape.restsOn,
  schema: z.custom((value) => '~standard' in Object(value), 'expected a Standard Schema, such as z.object({ … })'),
  says: method,
  check: method,
})

const named = z.object({ id: z.string() })
const grounds = {
  source: { schema: named.extend({ quote: z.never().optional() }), usage: 'source), with a source such as hit.source' },
  quote: {
    schema: z.object({ quote: z.string(), passage: z.object({ source: named }) }),
    usage: '{ quote, passage }), with a passage as a tool gave it',
  },
}

/** An optional field that is `undefined` is absent, as it would be in JSON. */
const present = (data: Partial<ClaimData>): ClaimData =>
  Object.fromEntries(Object.entries(data).flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])))

export type DefinedKind<Data extends Partial<ClaimData>> = ClaimKind<Data> & {
  /** A claim for a researcher to hand in: `on` a source, or on a quote in its passage, as the kind rests. */
  claim(data: Data, on: Source | { quote: string; passage: Passage }): Claim
}

/**
 * Defines a kind of claim. A researcher makes claims with its `claim`, and a critic lists it among its `kinds`.
 *
 * @throws InputError for a definition that lacks a part, or whose name cannot be used.
 */
export function defineKind<Data extends Partial<ClaimData>>(kind: ClaimKind<Data>): DefinedKind<Data> {
  const { error } = kindSchema.safeParse(kind)
  if (error) {
    throw new InputError(`This is not a kind of claim:\n${z.prettifyError(error)}`, {
      fix: 'Give defineKind a name, restsOn, a schema, says and check.',
    })
  }
  const { name, restsOn } = kind
  return {
    ...kind,
    claim(data, on) {
      const { schema, usage } = grounds[restsOn]
      if (!schema.safeParse(on).success) {
        // A node's warning shows only the message.
        throw new InputError(
          `A claim of the kind “${name}” rests on a ${restsOn}, so it is made with claim(data, ${usage}.`,
          {
            fix: 'Correct the call.',
          },
        )
      }
      const { source, index } = 'quote' in on ? on.passage : { source: on, index: 0 }
      return {
        text: kind.says(data, source),
        quote: 'quote' in on ? on.quote : '',
        passage: { source: source.id, index },
        custom: { kind: name, restsOn, data: present(data) },
      }
    },
  }
}
