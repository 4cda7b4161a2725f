// A draft is the conditions as a person writes them. Activation turns it into the conditions that are frozen.
import { readFile, stat } from 'node:fs/promises'
import { decodeText, describeFileError } from '@scholar-swarm/providers/documents'
import { InputError, messageOf } from '@scholar-swarm/sdk'
import { briefShape, decisionRules, contestLimits as limits, prose, whole } from '@scholar-swarm/sdk/contest'
import { z } from 'zod'
import { addressSchema } from '../config/network.ts'
import { explainIssues } from '../text/explainIssues.ts'
import { parseSeconds } from '../text/values.ts'

const maxFileBytes = 256 * 1024

export class ConditionsError extends InputError {
  override readonly name = 'Contest.ConditionsError'
  constructor(source: string, problems: string) {
    super(`${source} cannot be activated.${problems}`, {
      fix: 'Correct the conditions; docs/contests.md lists their fields. Nothing has been escrowed.',
    })
  }
}

const lengthPattern = /^(\d+(\.\d+)?[smhd])+$/
export const isLength = (text: string) => lengthPattern.test(text)
export const secondsOf = (length: string) => Math.round(parseSeconds('The length', length))

const lengthAdvice = 'must be a length of time from 1s to 30d, in quotes, such as "90s", "2h" or "1d"'
const phaseLength = z
  .string(lengthAdvice)
  .refine((text) => isLength(text) && secondsOf(text) >= 1 && secondsOf(text) <= limits.phaseSeconds, lengthAdvice)

function moment(words: string) {
  const advice = `must be a time with its zone, such as 2030-01-31T18:00:00Z, or ${words}`
  const isTime = (text: string) => z.iso.datetime({ offset: true }).safeParse(text).success
  return z.string(advice).refine((text) => text === 'now' || isLength(text) || isTime(text), advice)
}

const table = <Shape extends z.ZodRawShape>(name: string, shape: Shape, fields: string) =>
  z.strictObject(shape, `is missing. Add the table [${name}], with ${fields}`)

const addresses = (most: number) =>
  z
    .array(addressSchema)
    .min(1, 'is an empty list')
    .max(most, `names more than ${most}`)
    .refine((list) => new Set(list).size === list.length, 'names an address twice')

const prizesAdvice = `must list from 1 to ${limits.prizes} amounts in whole tokens, first place first, such as [30, 15, 5]`
const percentAdvice = 'must be T, the least share of yes votes: a percentage from 1 to 100'

export const draftSchema = z
  .strictObject({
    version: z.literal(1, 'must be 1. If it is higher, upgrade Scholar Swarm'),
    ...briefShape,
    prizes: z
      .array(z.union([z.number(), z.string()], prizesAdvice), prizesAdvice)
      .min(1, prizesAdvice)
      .max(limits.prizes, prizesAdvice),
    eligibility: table(
      'eligibility',
      {
        entrants: z.union([z.literal('anyone'), addresses(limits.entries)], 'must be "anyone", or a list of addresses'),
        maxEntries: whole(1, limits.entries, 'the most entries').optional(),
        minApproved: whole(0, 1e9, "the approved claims on an entrant's record").default(0),
        reason: prose(1000, 'the reason for minApproved').optional(),
      },
      'entrants = "anyone"',
    ),
    window: table(
      'window',
      {
        opens: moment('"now"').default('now'),
        closes: moment('a length after it opens, such as "7d"'),
        judging: phaseLength.default('2h'),
        step: phaseLength.default('1h'),
        corrections: phaseLength.default('24h'),
      },
      'closes',
    ),
    panel: table(
      'panel',
      {
        judges: z.union(
          [whole(1, limits.judges, 'the size of the panel'), addresses(limits.judges)],
          `must be a number of judges from 1 to ${limits.judges}, or a list of critics' addresses`,
        ),
        reviewer: z.union(
          [z.literal('home'), addressSchema],
          'must be an address, or "home" for this home\'s reviewer key',
        ),
      },
      'judges and reviewer',
    ),
    decision: table(
      'decision',
      {
        rule: z.enum(decisionRules, 'must be "both", "endorsed" or "ranked"').default('both'),
        quorum: whole(1, limits.judges, 'Q, the fewest votes that decide an entry'),
        thresholdPercent: z.number(percentAdvice).min(1, percentAdvice).max(100, percentAdvice).optional(),
        ranks: whole(1, limits.ranks, 'K, how many entries a judge ranks').optional(),
        technicalScore: prose(1000, 'what the score measures').optional(),
      },
      'quorum and thresholdPercent',
    ),
  })
  .superRefine(({ eligibility, panel, decision }, context) => {
    const refuse = (path: string, message: string) => context.addIssue({ code: 'custom', path: [path], message })
    const { entrants, maxEntries = 0, minApproved, reason } = eligibility
    if (minApproved > 0 && !reason) refuse('eligibility.reason', 'is missing. Say why entrants need a reputation')
    if (entrants !== 'anyone' && maxEntries > entrants.length)
      refuse('eligibility.maxEntries', `is more than the ${entrants.length} entrants that are invited`)
    if (decision.quorum > panelSize({ panel }))
      refuse('decision.quorum', `is more than the panel's ${panelSize({ panel })} judges, so no entry could win`)
    if (decision.rule !== 'ranked' && decision.thresholdPercent === undefined)
      refuse('decision.thresholdPercent', percentAdvice)
  })
export type Draft = z.infer<typeof draftSchema>

export function panelSize({ panel: { judges } }: { panel: { judges: number | readonly unknown[] } }): number {
  return typeof judges === 'number' ? judges : judges.length
}

/** Rounded down, so that 66.666 lets two of three pass. */
export const thresholdBpsOf = ({ decision }: Draft) => Math.floor((decision.thresholdPercent ?? 100) * 100 + 1e-6)

export const wantsChat = ({ rubric }: Draft) => rubric.criteria.some(({ kind }) => kind === 'quality')

/** Refuses a draft that is incomplete, and names each field that is at fault. */
export function parseDraft(value: unknown, source = 'The draft'): Draft {
  const draft = draftSchema.safeParse(value)
  if (draft.success) return draft.data
  throw new ConditionsError(source, explainIssues(draftSchema, draft.error))
}

/** Reads TOML, or JSON. */
export async function readDraft(path: string): Promise<Draft> {
  let text: string
  try {
    const stats = await stat(path)
    if (!stats.isFile()) throw new Error('It is not a file.')
    if (stats.size > maxFileBytes) throw new Error(`It is larger than ${maxFileBytes / 1024} KiB.`)
    text = await decodeText(await readFile(path))
  } catch (cause) {
    throw new InputError(`${path} cannot be read. ${describeFileError(cause)}`, {
      fix: 'Name a file of conditions. `scholar-swarm contest draft FILE` writes one to start from.',
      cause,
    })
  }
  const { parse, TomlError } = await import('smol-toml')
  let value: unknown
  try {
    // Through JSON, a TOML time becomes its text, which shows whether it has a zone.
    value = JSON.parse(text.trimStart().startsWith('{') ? text : JSON.stringify(parse(text)))
  } catch (error) {
    const problem =
      error instanceof TomlError ? `Line ${error.line}: ${error.message.split('\n')[0]}` : messageOf(error)
    throw new ConditionsError(path, `\n  ${problem}`)
  }
  return parseDraft(value, path)
}
