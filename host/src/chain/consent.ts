import { InputError } from '@scholar-swarm/sdk'
import type { Config } from '../config/config.ts'
import { isPlayChain } from './presets.ts'

/** `yes` is agreement in advance. `confirm` puts the question to a person, where there is one. */
export type Consent = { yes?: boolean; confirm?(warning: string): Promise<boolean> }

class NoConsentError extends InputError {
  override readonly name = 'Network.NoConsentError'
}

/** Returns only if the chain's money is play money, or the user has said yes to `spending`. */
export async function requireConsent(
  spending: string,
  { chainId, config, yes, confirm }: Consent & { chainId: number; config?: Config },
): Promise<void> {
  if (isPlayChain(chainId) || yes || config?.network?.spendRealMoney) return
  const warning = `This spends real money on chain ${chainId}: ${spending}.`
  if (await confirm?.(warning)) return
  throw new NoConsentError(`${warning} Nothing has been spent.`, {
    fix: `To agree, add --yes${config ? ', or set spendRealMoney = true under [network] in the configuration' : ''}.`,
  })
}
