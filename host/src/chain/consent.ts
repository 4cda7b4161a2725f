import { createInterface } from 'node:readline/promises'
import { InputError } from '@scholar-swarm/sdk'
import type { Config } from '../config/config.ts'
import { isPlayChain } from './presets.ts'

/** `yes` is the flag. `mayAsk` lets the question be put on the terminal, if there is one. */
export type Consent = { yes?: boolean; mayAsk?: boolean }

class NoConsentError extends InputError {
  override readonly name = 'Network.NoConsentError'
}

/** Returns only if the chain's money is play money, or the user has said yes to `spending`. */
export async function requireConsent(
  spending: string,
  { chainId, config, yes, mayAsk }: Consent & { chainId: number; config?: Config },
): Promise<void> {
  if (isPlayChain(chainId) || yes || config?.network?.spendRealMoney) return
  const warning = `This spends real money on chain ${chainId}: ${spending}.`
  if (mayAsk && process.stdin.isTTY && process.stderr.isTTY) {
    using terminal = createInterface({ input: process.stdin, output: process.stderr })
    const answer = await terminal.question(`${warning} Type yes to go on: `).catch(() => '')
    if (answer.trim().toLowerCase() === 'yes') return
  }
  throw new NoConsentError(`${warning} Nothing has been spent.`, {
    fix: `To agree, add --yes${config ? ', or set spendRealMoney = true under [network] in the configuration' : ''}.`,
  })
}
