import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { Icon } from '../Icon.tsx'
import { Card } from '../parts.tsx'
import { drafts } from '../post/drafts.ts'
import { Thread } from '../post/Thread.tsx'
import { navigate } from '../router.tsx'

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
