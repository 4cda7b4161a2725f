import type { ApiThread } from '@scholar-swarm/sdk/api'
import { useGet } from '../hooks.ts'
import { Status, standingOf } from '../parts.tsx'
import { Link } from '../router.tsx'

/** The questions of a bounty's thread, each with its answer. On that bounty's own page, it is `here`. */
export function Thread({ id, isHere = false }: { id: string; isHere?: boolean }) {
  const { items = [] } = useGet<ApiThread>(`/bounties/${encodeURIComponent(id)}/thread`).value ?? {}
  if (items.length < (isHere ? 2 : 1)) return null
  return (
    <ol className="thread" aria-label="The thread">
      {items.map((each) => (
        <li key={each.id} aria-current={isHere && each.id === id ? 'page' : undefined}>
          <Link href={`/bounties/${each.id}`} dir="auto">
            {each.question}
          </Link>
          {each.asked && each.asked !== each.question && (
            <small>
              Asked as “<bdi>{each.asked}</bdi>”
            </small>
          )}
          {each.answer ? <strong dir="auto">{each.answer}</strong> : <Status status={standingOf(each)} />}
        </li>
      ))}
    </ol>
  )
}
