import { createInterface } from 'node:readline/promises'
import type { Consent } from '@scholar-swarm/host'

async function confirm(warning: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false
  using terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${warning} Type yes to go on: `).catch(() => '')
  return answer.trim().toLowerCase() === 'yes'
}

/** Real money is spent with `--yes`, or once the person at the terminal has typed it. */
export const consentOf = ({ yes }: { yes?: boolean }): Consent => ({ yes, confirm })
