import { messageOf, SwarmError } from '@scholar-swarm/sdk'

/** `warn` is something that the home can work without. `skip` could not be looked at. */
export type Verdict =
  | { status: 'ok' | 'skip'; detail: string }
  | { status: 'warn' | 'fail'; detail: string; fix: string }
export type Finding = Verdict & { check: string }

export const ok = (detail: string): Verdict => ({ status: 'ok', detail })
export const skip = (detail: string): Verdict => ({ status: 'skip', detail })
export const warn = (detail: string, fix: string): Verdict => ({ status: 'warn', detail, fix })
export const fail = (detail: string, fix: string): Verdict => ({ status: 'fail', detail, fix })

export function failureOf(error: unknown): Verdict {
  return fail(messageOf(error), error instanceof SwarmError ? error.fix : 'Correct that, and run doctor again.')
}
