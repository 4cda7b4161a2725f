import { money } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Bar } from '../parts.tsx'

export function FeeSplit({ budget, isAsk }: { budget: bigint; isAsk?: boolean }) {
  const { splitBps, token } = useSwarm()
  const shares = [
    ['researcher', 'Researchers', 'for each claim that is approved', splitBps.researchers],
    ['planner', 'Planner', 'for planning and hiring', splitBps.planner],
    ['critic', 'Critics', 'the same fee for a yes or a no', splitBps.critics],
    isAsk
      ? (['panel', 'Panel', 'for giving the answer that settles', splitBps.synthesizer] as const)
      : (['synthesizer', 'Synthesizer', 'for each sentence that passes', splitBps.synthesizer] as const),
  ] as const
  return (
    <>
      <Bar parts={shares.map(([role, , , bps]) => [role, bps])} />
      <ul className="ledger">
        {shares.map(([role, label, earns, bps]) => (
          <li key={role}>
            <i className={`swatch ${role}`} />
            <span className="grow">
              {label}, {bps / 100}%<small>{earns}</small>
            </span>
            <span className="amount">{money((budget * BigInt(bps)) / 10_000n, token)}</span>
          </li>
        ))}
      </ul>
      <small>At most. Whatever is not earned is refunded.</small>
    </>
  )
}
