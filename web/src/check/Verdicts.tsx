import { plural } from '@scholar-swarm/sdk/outline'
import { Fragment, useState } from 'react'
import { Bar, Card } from '../parts.tsx'
import { Unread } from '../post/Documents.tsx'
import type { Check, Verdict } from './useCheck.ts'

const kinds = [
  { verdict: 'supported', tone: 'good', label: 'Supported' },
  { verdict: 'unsupported', tone: 'bad', label: 'Unsupported' },
  { verdict: 'unverifiable', tone: 'warn', label: 'Unverifiable' },
] as const

function Sentence({ text, given, pending }: { text: string; given?: Verdict; pending: string }) {
  const { tone = '', label = pending } = kinds.find(({ verdict }) => verdict === given?.verdict) ?? {}
  return (
    <div className={`checked ${tone}`}>
      <span className="pill">{label}</span>
      <div className="stack tight">
        <p dir="auto">{text}</p>
        {given && <small>{given.reason}</small>}
        {given?.quote && <blockquote dir="auto">{given.quote}</blockquote>}
        {given?.quote && (
          <small>
            <bdi>{given.sources.join(', ')}</bdi>
            {given.page && `, p. ${given.page}`}
          </small>
        )}
      </div>
    </div>
  )
}

export function Verdicts({ check: { name = '', sentences = [], sources, verdicts, running } }: { check: Check }) {
  const [hidesSupported, setHidesSupported] = useState(false)
  const counts = kinds.map((kind) => ({
    ...kind,
    count: verdicts.filter(({ verdict }) => verdict === kind.verdict).length,
  }))
  const rows = sentences
    .map((sentence, at) => ({ ...sentence, at, given: verdicts[at] }))
    .filter(({ given }) => !hidesSupported || given?.verdict !== 'supported')
  const progress = sources
    ? `${verdicts.length} of ${plural(sentences.length, 'sentence')} checked`
    : 'Reading the sources'
  return (
    <Card
      title={name}
      aside={<span className={`pill ${running ? 'live' : ''}`}>{running || sources ? progress : 'Stopped'}</span>}
    >
      <Bar
        parts={[
          ...counts.map(({ tone, count }): [string, number] => [tone, count]),
          ['rest', sentences.length - verdicts.length],
        ]}
      />
      <div className="row wrap">
        <p className="grow tally" role="status" aria-busy={running !== undefined}>
          {counts.map(({ verdict, count }) => `${count} ${verdict}`).join(', ')}
        </p>
        <label className="row">
          <input
            type="checkbox"
            checked={hidesSupported}
            onChange={({ target }) => setHidesSupported(target.checked)}
          />
          Hide the supported
        </label>
      </div>
      {sources && <Unread unread={sources.unread} />}
      {sources && (
        <small>
          Judged with the {sources.engine} engine
          {sources.engine === 'lexical' && ', which matches words and does not understand them'}. What a source says may
          still be false.
        </small>
      )}
      {rows.map(({ at, heading, text, given }, place) => (
        <Fragment key={at}>
          {heading && heading !== rows[place - 1]?.heading && <h3 dir="auto">{heading}</h3>}
          <Sentence text={text} given={given} pending={running ? 'Waiting' : 'Not checked'} />
        </Fragment>
      ))}
    </Card>
  )
}
