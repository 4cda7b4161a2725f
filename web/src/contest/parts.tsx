import { type Label, labels } from '@scholar-swarm/sdk/contest/outline'
import type { ContestResult } from '@scholar-swarm/sdk/contest/public'

const judging = ['live', 'Being judged']

const phases = {
  unknown: ['', 'Not active'],
  upcoming: ['', 'Not open yet'],
  entering: ['live', 'Taking entries'],
  registering: ['live', 'Closed to entries'],
  'endorse-commit': judging,
  'endorse-reveal': judging,
  'rank-commit': judging,
  'rank-reveal': judging,
  corrections: ['warn', 'Open to appeal'],
  appeals: ['warn', 'Under review'],
  payable: ['warn', 'To be paid'],
  settled: ['good', 'Settled'],
}

export function Phase({ phase }: Pick<ContestResult, 'phase'>) {
  const [tone, label] = phases[phase]
  return <span className={`pill ${tone}`}>{label}</span>
}

/** Says what kind of statement follows. */
export function Tag({ label }: { label?: Label }) {
  return label && <span className={`pill tag kind-${label}`}>{labels[label].name}</span>
}

export function Legend() {
  return (
    <ul className="stack tight">
      {Object.entries(labels).map(([label, { name, meaning }]) => (
        <li key={label}>
          <span className={`pill kind-${label}`}>{name}</span>
          <small>{meaning}</small>
        </li>
      ))}
    </ul>
  )
}
