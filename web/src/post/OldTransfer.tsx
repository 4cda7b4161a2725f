// Release 0.1.0 was paid by a transfer, which the browser kept until it had bought a bounty.
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { call } from '../api.ts'
import { money, shortHex } from '../format.ts'
import { useAction, useSwarm } from '../hooks.ts'
import { Alert } from '../parts.tsx'
import { navigate } from '../router.tsx'
import { accountOf, signText, type Wallet } from './wallet.ts'

type Kept = { transaction: string; payer: string; budget: string }

export function OldTransfer({ wallet }: { wallet?: Wallet }) {
  const { token } = useSwarm()
  const { busy, problem, run } = useAction()
  const kept: Kept | null = JSON.parse(localStorage.getItem('transfer.v1') ?? 'null')
  if (!kept) return null
  const { transaction, payer, budget } = kept

  async function claim(chosen: Wallet): Promise<void> {
    await accountOf(chosen)
    const signature = await signText(chosen, payer, `Scholar Swarm: send back ${transaction}`)
    const { id } = await call<ApiBounty>('/old-transfers', { body: { transaction, signature } })
    localStorage.removeItem('transfer.v1')
    navigate(`/bounties/${id}`)
  }

  return (
    <>
      <div className="notice warn">
        <p>
          Your transfer of {money(budget, token)} (<code title={transaction}>{shortHex(transaction)}</code>) bought no
          bounty. {!wallet && 'Choose that wallet to get it back.'}
        </p>
        {wallet && (
          <button type="button" aria-disabled={busy} onClick={() => run(() => claim(wallet))}>
            Get it back
          </button>
        )}
      </div>
      <Alert problem={problem} />
    </>
  )
}
