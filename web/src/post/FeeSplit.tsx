import { money } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Bar } from '../parts.tsx'

export function FeeSplit({ budget, isAsk }: { budget: bigint; isAsk?: boolean }) {
  const { splitBps, token } = useSwarm()
  const last = splitBps.synthesizer
  // An ask's panel takes the synthesizer's share first, and the rest is split as if there were no synthesizer.
  const ofRest = (bps: number) => (isAsk ? Math.round((bps * (10_000 - last)) / 10_000) : bps)
  const [planner, critics] = [ofRest(splitBps.planner), ofRest(splitBps.critics)]
  const shares = [
    ['researcher', 'Researchers', 'for each claim that is approved', 10_000 - planner - critics - last],
    ['planner', 'Planner', 'for planning and hiring', planner],
    ['critic', 'Critics', 'the same fee for a yes or a no', critics],
    isAsk
      ? (['panel', 'Panel', 'for giving the answer that settles', last] as const)
      : (['synthesizer', 'Synthesizer', 'for each sentence that passes', last] as const),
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
      <small>
        At most{isAsk && ', though the others share what the panel does not need'}. Agents are paid by the work, and the
        rest is refunded.
      </small>
    </>
  )
}
