import type { Result } from '@scholar-swarm/sdk'
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import {
  type Citation,
  type CitedSentence,
  type Outline,
  outlineOf,
  plural,
  tableCountOf,
  textOf,
  unreadHeadline,
} from '@scholar-swarm/sdk/outline'
import { type ReactNode, useState } from 'react'
import type { NameOf } from '../format.ts'
import { useGet } from '../hooks.ts'
import { Card, Verdict, Warning, When } from '../parts.tsx'
import { Answer, Headline, OnChain, Votes } from './Answer.tsx'
import { Audit, Downloads } from './Audit.tsx'
import type { Statement } from './Evidence.tsx'
import { type Chosen, Evidence, Reference, SourceName } from './Evidence.tsx'
import { Rating } from './Feedback.tsx'
import { FollowUp } from './FollowUp.tsx'
import { Money } from './Money.tsx'
import { Figures } from './Series.tsx'
import { Origins } from './Working.tsx'

type Props = { bounty: ApiBounty; nameOf: NameOf; reload(): void }

function Body({ result, outline, statement }: { result: Result; outline: Outline; statement: Statement }) {
  const cited = (key: string, text: string, citations: Citation[]) =>
    statement(
      key,
      citations.map(({ claim }) => claim),
      <>
        {text}
        <sup>{citations.map(({ mark }) => mark).join(',')}</sup>
      </>,
    )
  const side = (key: string, citation: Citation) => cited(key, citation.claim.text, [citation])
  const inferred = <span className="pill">inferred</span>
  const table = (rows: CitedSentence[]) => {
    const columns = [...(rows[0]?.row?.columns ?? []).entries()]
    return (
      <table key={rows[0]?.text}>
        <thead>
          <tr>
            {columns.map(([at, column]) => (
              <th key={at}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ text: row, cells = [], inference }) => (
            <tr key={row}>
              {[...cells.entries()].map(([at, { text, citations }]) => (
                <td key={at}>
                  {citations.length > 0 ? cited(`${row}/${at}`, text, citations) : text}{' '}
                  {at === 0 && inference && inferred}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    )
  }
  const worked = outline.citations.filter((each) => each.working && !outline.answer?.citations.includes(each))
  return (
    <article className="report" lang={result.language} dir="auto">
      {outline.sections.map(({ heading = '', paragraphs }) => (
        <section key={heading}>
          {heading && <h2>{heading}</h2>}
          {paragraphs.map((sentences) =>
            sentences[0]?.row ? (
              table(sentences)
            ) : (
              <p key={sentences[0]?.text}>
                {sentences.map(({ text, citations, inference }) => (
                  <span key={text}>
                    {cited(`${heading}/${text}`, text, citations)} {inference && inferred}{' '}
                  </span>
                ))}
              </p>
            ),
          )}
        </section>
      ))}
      <Figures series={outline.series} statement={statement} />
      {outline.answer && <Origins citations={outline.answer.citations} statement={statement} />}
      {worked.length > 0 && <h2>Working</h2>}
      {worked.length > 0 && <Origins citations={worked} statement={statement} />}
      {outline.disagreements.length > 0 && <h2>Where the sources disagree</h2>}
      {outline.disagreements.map(({ older, newer, superseded }) => (
        <p key={`${older.mark}/${newer.mark}`}>
          {side(`older/${older.mark}/${newer.mark}`, older)}{' '}
          <em>{superseded ? 'That is superseded by:' : 'Another source says:'}</em>{' '}
          {side(`newer/${older.mark}/${newer.mark}`, newer)}
        </p>
      ))}
    </article>
  )
}

function Notes({ title, lines }: { title: string; lines: ReactNode[] }) {
  if (lines.length === 0) return null
  return (
    <section className="notes">
      <h2>{title}</h2>
      <ul>{lines}</ul>
    </section>
  )
}

const plainly = (lines: string[]) => [...new Set(lines)].map((line) => <li key={line}>{line}</li>)

function Report({ result, bounty, nameOf, reload }: Props & { result: Result }) {
  const [chosen, setChosen] = useState<Chosen>()
  const outline = outlineOf(result)
  const { answer, caveat, sources, rejected, withheld, method } = outline

  // A button cannot wrap across lines as a sentence must, and a link can.
  const statement: Statement = (key, claims, children) => (
    // biome-ignore lint/a11y/useValidAnchor: it does move the focus to the evidence, as a link within a page would.
    <a
      className="sentence"
      href="#evidence"
      aria-current={chosen?.key === key}
      onClick={(event) => {
        event.preventDefault()
        setChosen({ key, claims, origin: event.currentTarget })
      }}
    >
      {children}
    </a>
  )
  function close(): void {
    chosen?.origin.focus({ preventScroll: true })
    setChosen(undefined)
  }

  return (
    <>
      <section className="columns reading" aria-label={result.ask ? 'Outcome' : 'Report'}>
        <div className="stack">
          {answer && <Headline>{answer.text}</Headline>}
          {result.unread && !result.ask && <Headline>{textOf(unreadHeadline(result.unread))}</Headline>}
          {caveat && <Warning>{caveat}</Warning>}
          {result.ask ? (
            <>
              <Answer ask={result.ask} />
              {bounty.ask?.warnings.map(({ message }) => (
                <Warning key={message}>{message}</Warning>
              ))}
              <Votes ask={result.ask} claims={result.claims} nameOf={nameOf} statement={statement} />
              <OnChain ask={result.ask} />
            </>
          ) : (
            <>
              {result.report.sentences.length > 0 && (
                <small className="hint">Tap a sentence to see its evidence.</small>
              )}
              <Body result={result} outline={outline} statement={statement} />
            </>
          )}
          <Notes title="Not established" lines={plainly(outline.notEstablished)} />
          <Notes
            title="Sources"
            lines={sources.map(({ source, citations }) => (
              <li key={source.id}>
                <SourceName source={source} /> <Reference source={source} />
                <small>cited as {citations.map(({ mark }) => mark).join(', ')}</small>
              </li>
            ))}
          />
          <Notes
            title="Left out"
            lines={plainly(outline.leftOut.map(({ subject, message }) => `${subject}: ${message}`))}
          />
          <Notes title="Method" lines={plainly(method)} />
          <Card
            title="Rejected claims"
            aside={rejected.length > 0 && <span className="pill bad">{plural(rejected.length, 'claim')}</span>}
          >
            {rejected.length + withheld.length === 0 ? (
              <small>{result.ask ? 'None was kept from the panel.' : 'None was kept out of the report.'}</small>
            ) : (
              <ul className="stack tight">
                {rejected.map((claim) => (
                  <Verdict key={claim.id} passed={claim.verdict === 'rejected' ? false : undefined}>
                    {statement(claim.id, [claim], claim.text)}
                    <small>
                      {claim.verdict === 'rejected' ? 'Rejected' : 'Unverifiable'}: {claim.reason}
                    </small>
                  </Verdict>
                ))}
                {withheld.map((line) => (
                  <Verdict key={line} passed={false}>
                    {line}
                  </Verdict>
                ))}
              </ul>
            )}
          </Card>
        </div>
        {sources.length + rejected.length > 0 && (
          <Evidence chosen={chosen} bounty={bounty.id} nameOf={nameOf} onClose={close} />
        )}
      </section>
      <FollowUp bounty={bounty} />
      <div className="pairs">
        <Downloads path={`/bounties/${bounty.id}`} tables={tableCountOf(outline)} />
        {result.report.sentences.length > 0 && <Rating bounty={bounty} reload={reload} />}
      </div>
      <div className="pairs">
        <Money settlement={result.settlement} bounty={bounty} nameOf={nameOf} />
        <Audit path={`/bounties/${bounty.id}`} />
      </div>
    </>
  )
}

export function ReadView(props: Props) {
  return (
    <When loaded={useGet<Result>(`/bounties/${props.bounty.id}/result`)}>
      {(result) => <Report result={result} {...props} />}
    </When>
  )
}
