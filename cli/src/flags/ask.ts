import { parseAddress, parseSeconds } from '@scholar-swarm/host'
import { type AnswerFormat, type AnswerType, type AskRequest, InputError } from '@scholar-swarm/sdk'
import { formatSchema } from '@scholar-swarm/sdk/api'

type Rounding = Extract<AnswerFormat, { type: 'uint' }>['rounding']

export type AskFlags = {
  type?: AnswerType
  option?: string[]
  unit?: string
  scale?: number
  rounding?: Rounding
  threshold?: number
  validFor: string
  callback?: string
}

const belongsTo = { option: 'choice', unit: 'uint', scale: 'uint', rounding: 'uint' } as const

function formatOf(flags: AskFlags): AnswerFormat {
  const { type, option = [], unit, scale = 0, rounding = 'nearest' } = flags
  if (!type) {
    throw new InputError('The answer has no type.', { fix: 'Give --type, as one of: bool, uint, choice, text.' })
  }
  for (const flag of ['option', 'unit', 'scale', 'rounding'] as const) {
    if (flags[flag] === undefined || belongsTo[flag] === type) continue
    throw new InputError(`--${flag} is for --type ${belongsTo[flag]}.`, { fix: 'Leave it out, or change the type.' })
  }
  if (type === 'choice' && option.length < 2) {
    throw new InputError('A Choice needs at least two options.', {
      fix: 'Give --option for each, such as: --option coal --option wind',
    })
  }
  if (type === 'choice') return { type, options: option.map((each) => each.trim()) }
  return type === 'uint' ? { type, unit: unit?.trim(), scale, rounding } : { type }
}

function readFormat(given: unknown): AnswerFormat {
  const format = formatSchema.safeParse(given)
  if (format.success) return format.data
  const [{ path = [], message = '' } = {}] = format.error.issues
  throw new InputError(`${['format', ...path].join('.')}: ${message}.`, {
    fix: 'Give one such as {"type": "uint", "unit": "MW", "scale": 1} or {"type": "choice", "options": ["coal", "wind"]}.',
  })
}

/** A batch's row may have a format of its own, which takes the place of the flags'. */
export function askOf(flags: AskFlags, format?: unknown): AskRequest {
  return {
    format: format === undefined ? formatOf(flags) : readFormat(format),
    threshold: flags.threshold,
    validSeconds: parseSeconds('--valid-for', flags.validFor),
    callback: flags.callback === undefined ? undefined : parseAddress('--callback', flags.callback),
  }
}
