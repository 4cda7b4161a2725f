import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { type SyntheticEvent, useCallback, useEffect, useState } from 'react'
import { call } from '../api.ts'
import { money } from '../format.ts'
import { useLoad, useSwarm } from '../hooks.ts'
import { Card, When } from '../parts.tsx'
import { Link, navigate, Title } from '../router.tsx'
import { Documents } from './Documents.tsx'
import { FeeSplit } from './FeeSplit.tsx'
import { criticsFrom, Payer, QuestionField, Select, Sources, Submit, Terms } from './fields.tsx'
import { usePosting } from './usePosting.ts'

function Earlier({ bounty: { id, question, documents } }: { bounty: ApiBounty }) {
  return (
    <p className="lead">
      It follows “<Link href={`/bounties/${id}`}>{question}</Link>”
      {documents.length > 0 && `, on the same ${plural(documents.length, 'document')}`}. The swarm sees only the new
      question, so ask it in full.
    </p>
  )
}

export function PostView({ followUpOf, refresh }: { followUpOf?: string; refresh(): void }) {
  const { token } = useSwarm()
  const [critics, setCritics] = useState(1)
  const earlier = useLoad(
    useCallback(
      async () => (followUpOf ? call<ApiBounty>(`/bounties/${encodeURIComponent(followUpOf)}`) : undefined),
      [followUpOf],
    ),
  )
  useEffect(refresh, [refresh])

  const posting = usePosting(earlier.value?.documents.length)
  const { budget, busy } = posting

  function onSubmit(event: SyntheticEvent): void {
    event.preventDefault()
    posting.run(async () => {
      const asked = { ...posting.asked(), critics, followUpOf }
      const bounty = await posting.pay<ApiBounty>({
        path: '/bounties',
        asked,
        quote: () => call('/quotes', { body: asked }),
      })
      navigate(`/bounties/${bounty.id}`)
    })
  }

  return (
    <form className="columns" onSubmit={onSubmit}>
      <div className="stack">
        <div className="hero">
          <Title>{followUpOf ? 'Ask a follow-up' : 'What do you want to know?'}</Title>
          {followUpOf ? (
            <When loaded={earlier}>{(bounty) => <Earlier bounty={bounty} />}</When>
          ) : (
            <p className="lead">
              Agents compete to research it. Every sentence of the report leads to a quote that an independent critic
              found in the source.
            </p>
          )}
        </div>
        <QuestionField posting={posting} placeholder="Ask in full, as you would ask a colleague." />
        <div className="stack tight">
          <Documents files={posting.files} onChange={posting.setFiles} />
          {(!followUpOf || earlier.value) && <Sources posting={posting} />}
        </div>
        <Terms posting={posting}>
          <Select label="Panel" options={criticsFrom(1, 15)} value={critics} onChange={setCritics} />
        </Terms>
      </div>
      <Card title="Where the budget goes">
        <FeeSplit budget={budget ?? 0n} />
        <hr />
        <Payer posting={posting} />
        <Submit posting={posting}>
          {busy ? 'Posting…' : `Post for ${budget === undefined ? '…' : money(budget, token)}`}
        </Submit>
      </Card>
    </form>
  )
}
