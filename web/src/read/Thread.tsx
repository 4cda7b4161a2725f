import type { ApiBounty, ApiThread } from '@scholar-swarm/sdk/api'
import { useGet } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Card, Status, standingOf } from '../parts.tsx'
import { drafts } from '../post/drafts.ts'
import { Link, navigate } from '../router.tsx'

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

export function FollowUp({ bounty: { id, ask } }: { bounty: ApiBounty }) {
  function open(form: FormData): void {
    const address = `${ask ? '/asks' : '/'}?followUpOf=${id}`
    drafts.get(address)?.delete('question')
    navigate(address, { question: form.get('question') })
  }
  return (
    <Card title="Ask a follow-up">
      <Thread id={id} isHere />
      <form className="row wrap follow-up" action={open}>
        <input name="question" dir="auto" aria-label="Follow-up question" placeholder="And the year before?" required />
        <button type="submit" className="primary">
          Continue <Icon name="arrow" />
        </button>
      </form>
      <small>It is a new bounty on the same sources. You see how it is understood, and its cost, before you pay.</small>
    </Card>
  )
}
