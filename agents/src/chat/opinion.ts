import { type AnswerFormat, type ApprovedClaim, type Context, type Opinion, toUint } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { askJson, oneOf, UnusableReplyError, upTo } from './askJson.ts'
import { describeClaim, fence } from './evidence.ts'

const system = `You answer a question from the given claims alone, and use no knowledge of your own. A contract acts on your answer, so a wrong one is far worse than none.
Give "reason" first, in one short sentence, then "claims", the ids of those that settle it, then "answer".
The answer is null if the claims do not settle the question, or if they conflict. That no claim says a thing does not make it false.`

const quantitySchema = z.object({ amount: z.union([z.string(), z.number()]), unit: z.string().nullish() })

function wantedFor(format: AnswerFormat): { schema: z.ZodType; request: string } {
  switch (format.type) {
    case 'bool':
      return { schema: z.boolean(), request: 'Answer true for yes. Answer false only if a claim rules it out.' }
    case 'uint':
      return {
        schema: quantitySchema,
        request: `Answer with "amount", in digits, and "unit", both as the claim has them. Do not convert or round${format.unit ? `: code will convert it to ${JSON.stringify(format.unit)}` : ''}. A year or a count has no unit. A range is no answer.`,
      }
    case 'choice':
      return {
        schema: oneOf(format.options),
        request: `Answer with one of these options, letter for letter: ${JSON.stringify(format.options)}`,
      }
    case 'text':
      return { schema: z.string(), request: 'Answer directly, in a few words or one short sentence.' }
  }
}

/** A reply's answer as an opinion's value, unless it is none in this format. */
function toValue(answer: unknown, format: AnswerFormat): Opinion['value'] {
  if (format.type === 'uint') {
    const { amount, unit } = quantitySchema.parse(answer)
    const quantity = {
      amount: String(amount)
        .replace(/,(?=\d{3}(?!\d))/g, '')
        .trim(),
      ...(unit && { unit }),
    }
    return typeof toUint(quantity, format) === 'bigint' ? quantity : undefined
  }
  if (typeof answer !== 'string') return answer === true
  if (format.type !== 'choice') return answer.trim() || undefined
  const index = format.options.findIndex((option) => option.trim().toLowerCase() === answer.trim().toLowerCase())
  return index < 0 ? undefined : index
}

export async function answerByChat(format: AnswerFormat, claims: ApprovedClaim[], context: Context): Promise<Opinion> {
  const wanted = wantedFor(format)
  const schema = z.object({
    reason: z.string(),
    claims: upTo(8, oneOf(claims.map(({ id }) => id))),
    answer: wanted.schema.nullable(),
  })
  const evidence = claims.map((claim) => fence(claim.id, describeClaim(claim)))
  const user = [`Question: ${context.question}`, wanted.request, ...evidence].join('\n\n')
  const reply = await askJson(context, { system, user, schema, maxTokens: 400 })
  const cited = claims.filter(({ id }) => reply.claims.includes(id)).map(({ id }) => id)
  if (reply.answer === null) return { claims: cited, reason: reply.reason }
  const value = toValue(reply.answer, format)
  if (value === undefined || cited.length === 0)
    throw new UnusableReplyError(
      context.models.chat?.id ?? '',
      'its answer was not of the kind asked for, or cited nothing.',
    )
  return { value, claims: cited, reason: reply.reason }
}
