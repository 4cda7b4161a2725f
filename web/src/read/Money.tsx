import type { Result } from '@scholar-swarm/sdk'
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { money, type NameOf, shortHex, sum, toTokens } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Bar, Card } from '../parts.tsx'

type Props = { settlement: Result['settlement']; nameOf: NameOf }

export function Payouts({ settlement: { payouts, refund, budget, state, token }, nameOf }: Props) {
  const left = state === 'closed' ? BigInt(refund) : BigInt(budget) - sum(payouts.map(({ amount }) => amount))
  const rows = [
    ...payouts.map(({ role, address, payee, amount }) => ({
      key: role + address + payee,
      role,
      label: role === 'panel' ? `${nameOf(address)}, for its answer` : nameOf(address),
      amount: BigInt(amount),
    })),
    {
      key: 'rest',
      role: 'rest',
      label: state === 'closed' ? 'Refunded' : 'Left in escrow, to be refunded',
      amount: left,
    },
  ]
  const byRole = [...Map.groupBy(rows, ({ role }) => role)]
  return (
    <>
      <Bar parts={byRole.map(([role, same]) => [role, Number(sum(same.map(({ amount }) => `${amount}`)))])} />
      <ul className="ledger">
        {byRole
          .flatMap(([, same]) => same)
          .map(({ key, role, label, amount }) => (
            <li key={key}>
              <i className={`swatch ${role}`} />
              <span className="grow">{label.startsWith('0x') && role !== 'panel' ? `${label} (${role})` : label}</span>
              <span className="amount" title={toTokens(amount, token)}>
                {money(amount, token)}
              </span>
            </li>
          ))}
      </ul>
    </>
  )
}

const Hash = ({ of }: { of: string }) => <code title={of}>{shortHex(of)}</code>

type Paid = { bounty: Pick<ApiBounty, 'payer' | 'payment'> }

export function Repayment({ bounty: { payer: funder, payment } }: Paid) {
  const { token } = useSwarm()
  if (funder) {
    return (
      <p>
        The escrow refunds straight to the wallet that paid, <Hash of={funder} />.
      </p>
    )
  }
  if (!payment) return null
  const { payer, transaction, repaid } = payment
  return (
    <p role="status">
      <Hash of={payer} /> paid in <Hash of={transaction} />.{' '}
      {repaid?.transaction ? (
        <>
          {money(repaid.amount, token)} was sent back to it in <Hash of={repaid.transaction} />.
        </>
      ) : repaid ? (
        'Nothing was left to send back.'
      ) : (
        'What is left will be sent back as soon as the escrow releases it.'
      )}
    </p>
  )
}

export function Money({ settlement, nameOf, bounty }: Props & Paid) {
  const { playMoney, chainId } = useSwarm()
  return (
    <Card title="Where the money went" aside={playMoney && <span className="pill warn">Play money</span>}>
      <p>{money(settlement.budget, settlement.token)} went into escrow, and from there to:</p>
      <Payouts settlement={settlement} nameOf={nameOf} />
      <Repayment bounty={bounty} />
      <details>
        <summary>Transactions on chain {chainId}</summary>
        <ul className="stack tight">
          {settlement.transactions.map(({ hash, gasUsed }) => (
            <li key={hash}>
              <code>{hash}</code>
              <small>{Number(gasUsed).toLocaleString('en')} gas</small>
            </li>
          ))}
        </ul>
      </details>
    </Card>
  )
}
