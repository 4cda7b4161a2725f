import type { ApiPage, ApiPastAsk } from '@scholar-swarm/sdk/api'
import { describeDocuments } from '@scholar-swarm/sdk/libraries'
import { describeAsk } from '@scholar-swarm/sdk/outline'
import { useState } from 'react'
import { useGet } from '../hooks.ts'
import { Empty, Status, standingOfAsk, When } from '../parts.tsx'
import { useEarlier } from '../post/FollowUp.tsx'
import { Link, navigate, Title } from '../router.tsx'
import { AskForm } from './AskForm.tsx'

function Row({ ask }: { ask: ApiPastAsk }) {
  const { question, bounty, settlement, validUntil } = ask
  const { headline, remarks } = describeAsk(ask)
  const hasLapsed = validUntil !== undefined && Date.parse(validUntil) <= Date.now()
  return (
    <li>
      <div>
        {settlement ? (
          <Link href={`/bounties/${bounty}`} dir="auto">
            {question}
          </Link>
        ) : (
          <p className="question" dir="auto">
            {question}
          </p>
        )}
        <strong dir="auto">{headline}</strong>
        <small>
          {remarks.join(' ')} {!settlement && 'It comes from the registry alone, and its asker chose its panel.'}
        </small>
        {ask.documents.length > 0 && <small>From {describeDocuments(ask)}</small>}
      </div>
      {hasLapsed ? <span className="pill">No longer valid</span> : <Status status={standingOfAsk(ask)} />}
    </li>
  )
}

/** One page of the list, and on request the pages after it. */
function Rows({ words, after }: { words: string; after?: string }) {
  const page = useGet<ApiPage<ApiPastAsk>>(`/asks?${new URLSearchParams({ words, ...(after && { after }) })}`)
  const [wantsMore, setWantsMore] = useState(false)
  return (
    <When loaded={page}>
      {({ items, next }) =>
        items.length === 0 ? (
          <Empty icon="check" title={words ? 'No question has those words' : 'No answers yet'}>
            <p>This node's asks are listed here once they end, and so are all whose question is public.</p>
          </Empty>
        ) : (
          <>
            <ul className="bounties asks">
              {items.map((ask) => (
                <Row key={ask.ask} ask={ask} />
              ))}
            </ul>
            {next && wantsMore && <Rows words={words} after={next} />}
            {next && !wantsMore && (
              <button type="button" onClick={() => setWantsMore(true)}>
                Show older answers
              </button>
            )}
          </>
        )
      }
    </When>
  )
}

function PastAnswers({ words }: { words: string }) {
  const search = (form: FormData) =>
    navigate(`/asks?${new URLSearchParams({ view: 'past', words: `${form.get('words')}`.trim() })}`)
  return (
    <>
      <form className="row" action={search}>
        <input
          className="grow"
          type="search"
          name="words"
          maxLength={500}
          defaultValue={words}
          aria-label="Words of the question, or its hash"
          placeholder="Words, or a hash"
        />
        <button type="submit">Search</button>
      </form>
      <Rows key={words} words={words} />
    </>
  )
}

function NewAsk({ followUpOf, refresh }: { followUpOf?: string; refresh(): void }) {
  const earlier = useEarlier(followUpOf)
  if (!followUpOf) return <AskForm refresh={refresh} />
  return <When loaded={earlier}>{(after) => <AskForm after={after} refresh={refresh} />}</When>
}

export function AsksView({ query, refresh }: { query: URLSearchParams; refresh(): void }) {
  const isPast = query.get('view') === 'past'
  return (
    <div className="stack">
      <div className="bounty-head">
        <div>
          <Title>Ask a panel</Title>
          <p className="lead">
            The swarm researches your question. Each critic then answers by itself, and a contract keeps what they agree
            on.
          </p>
        </div>
        <nav className="tabs" aria-label="Asks">
          <Link href="/asks" aria-current={isPast ? undefined : 'page'}>
            New ask
          </Link>
          <Link href="/asks?view=past" aria-current={isPast ? 'page' : undefined}>
            Past answers
          </Link>
        </nav>
      </div>
      {isPast ? (
        <PastAnswers words={query.get('words') ?? ''} />
      ) : (
        <NewAsk key={`${query}`} followUpOf={query.get('followUpOf') ?? undefined} refresh={refresh} />
      )}
    </div>
  )
}
