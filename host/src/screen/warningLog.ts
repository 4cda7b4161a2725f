import type { Log } from '@scholar-swarm/sdk'

/** A log whose warnings reach the person who ran the command. */
export function warningLog(warn: (message: string) => void, { stacks = false } = {}): Log {
  return {
    info() {},
    warn({ job, cause, err }, message) {
      const detail = stacks && err instanceof Error && err.stack ? err.stack : cause
      const fix = err instanceof Error && 'fix' in err ? ` ${err.fix}` : ''
      warn(`${message}${job ? ` (${job})` : ''}${detail ? `: ${detail}` : ''}${fix}`)
    },
  }
}
