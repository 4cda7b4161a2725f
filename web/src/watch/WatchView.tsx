import type { ApiBounty, TimelineEntry } from '@scholar-swarm/sdk/api'
import { textCaution } from '@scholar-swarm/sdk/outline'
import { useEffect, useState } from 'react'
import type { NameOf } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Card, Empty, Warning } from '../parts.tsx'
import { withAnswers } from './askBoard.ts'
import { boardOf } from './board.ts'
import { Claims } from './Claims.tsx'
import { SwarmPicture } from './SwarmPicture.tsx'
import { Timeline } from './Timeline.tsx'
import type { Connection } from './useTimeline.ts'

const replayStepMs = 700

const connections = {
  connecting: ['', 'Connecting…'],
  live: ['live', 'Live'],
  lost: ['warn', 'Connection lost. Reconnecting…'],
}

/** A small bounty is over in seconds, so its timeline can be stepped through again. */
function useReplay(length: number) {
  const [step, setStep] = useState<number>()
  const [isPlaying, setPlaying] = useState(false)
  const shown = step ?? length
  useEffect(() => {
    if (!isPlaying) return
    if (shown >= length) return setPlaying(false)
    const timer = setTimeout(() => setStep(shown + 1), replayStepMs)
    return () => clearTimeout(timer)
  }, [isPlaying, shown, length])

  function toggle(): void {
    if (shown >= length) setStep(1)
    setPlaying(!isPlaying)
  }
  const controls = (
    <div className="row">
      <input
        type="range"
        aria-label="Step of the timeline"
        min={1}
        max={length}
        value={shown}
        onChange={({ target }) => setStep(Number(target.value))}
      />
      <button type="button" onClick={toggle}>
        <Icon name="again" /> {isPlaying ? 'Pause' : 'Replay'}
      </button>
    </div>
  )
  return { shown, controls }
}

export function WatchView({
  entries: all,
  connection,
  nameOf,
  ask,
}: {
  entries: TimelineEntry[]
  connection: Connection
  nameOf: NameOf
  ask: ApiBounty['ask']
}) {
  const { token } = useSwarm()
  const { shown, controls } = useReplay(all.length)
  const entries = all.slice(0, shown)
  const research = boardOf(entries, nameOf, token)
  const board = ask ? withAnswers(research, entries, ask) : research
  if (connection === 'ended' && !all.some(({ event }) => event.type === 'posted')) {
    return (
      <Empty icon="task" title="There is no timeline">
        <p>
          {all[0]?.event.type === 'failed'
            ? 'The bounty never reached the swarm.'
            : 'Another command ran this bounty, so only its result is kept.'}
        </p>
      </Empty>
    )
  }
  const [tone, label] = connection === 'ended' ? [] : connections[connection]
  const state = (
    <span role="status" className={`pill ${tone}`}>
      {label}
    </span>
  )
  return (
    <>
      <Card title="The swarm" aside={label ? state : controls}>
        <SwarmPicture board={board} />
        <dl className="figures">
          {Object.entries(board.figures).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
      {ask?.format.type === 'text' && <Warning>{textCaution}</Warning>}
      <div className="pairs">
        <Card title="Timeline" aside={<small>Newest first</small>}>
          <Timeline entries={entries} nameOf={nameOf} />
        </Card>
        <Card title="Claims" aside={<small>Only approved claims reach the {ask ? 'panel' : 'report'}</small>}>
          <Claims entries={entries} nameOf={nameOf} />
        </Card>
      </div>
    </>
  )
}
