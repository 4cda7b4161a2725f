import type { ApiBounty, ApiQuote } from '@scholar-swarm/sdk/api'
import { type SyntheticEvent, useEffect } from 'react'
import { call } from '../api.ts'
import { money } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Card, When } from '../parts.tsx'
import { Title } from '../router.tsx'
import { DocumentChoice } from './DocumentChoice.tsx'
import { Unread } from './Documents.tsx'
import { useKept } from './drafts.ts'
import { FeeSplit } from './FeeSplit.tsx'
import { Understood, useEarlier, useUnderstanding } from './FollowUp.tsx'
import { criticsFrom, Payer, QuestionField, Select, Sources, Submit, Terms } from './fields.tsx'
import { encode } from './submit.ts'
import { Thread } from './Thread.tsx'
import { usePosting } from './usePosting.ts'

/** What the poster has been told of the form as it then was. */
type Told = { question: string; library: string; files: File[]; unread: ApiQuote['unread'] }

export function PostView({ followUpOf, refresh }: { followUpOf?: string; refresh(): void }) {
  const { token } = useSwarm()
  const earlier = useEarlier(followUpOf)
  useEffect(refresh, [refresh])

  const posting = usePosting(earlier.value?.documents.length)
  const { draft, question, library, files, budget, busy } = posting
  const understanding = useUnderstanding(posting, followUpOf)
  const [critics, setCritics] = useKept(draft, 'critics', 1)
  const [told, setTold] = useKept<Told | undefined>(draft, 'told', undefined)
  const unread = told?.question === question && told.library === library && told.files === files ? told.unread : []

  /** Of a library's files, or the node's own, only a likely one is worth stopping for. */
  async function findUnread(asked: object): Promise<ApiQuote['unread']> {
    posting.setStep('Reading the documents…')
    const quote = await call<ApiQuote>('/quotes', {
      body: { ...asked, documents: await Promise.all(files.map(encode)) },
    })
    return quote.unread.filter(({ likely }) => files.length > 0 || likely)
  }

  function onSubmit(event: SyntheticEvent): void {
    event.preventDefault()
    posting.post(async (pay) => {
      const followUp = await understanding.settle()
      if (!followUp) return undefined
      const asked = { ...posting.asked(), critics, ...followUp }
      const found = unread.length > 0 ? [] : await findUnread(asked)
      if (found.length > 0) return void setTold({ question, library, files, unread: found })
      const done = await pay<ApiBounty>({ path: '/bounties', invoices: '/invoices', asked })
      return 'paid' in done ? done.paid : done.reply.id
    })
  }

  return (
    <form className="columns" onSubmit={onSubmit}>
      <div className="stack">
        <div className="hero">
          <Title>{followUpOf ? 'Ask a follow-up' : 'What do you want to know?'}</Title>
          {followUpOf ? (
            <When loaded={earlier}>{({ id }) => <Thread id={id} />}</When>
          ) : (
            <p className="lead">
              Agents compete to research it. Every sentence of the report leads to a quote that an independent critic
              found in the source.
            </p>
          )}
        </div>
        <QuestionField
          posting={posting}
          placeholder={followUpOf ? 'And the year before?' : 'Ask in full, as you would ask a colleague.'}
        />
        <Understood {...understanding} />
        <div className="stack tight">
          <DocumentChoice posting={posting} inherited={earlier.value?.library} />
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
        {unread.length > 0 && (
          <div className="stack tight" role="status">
            <Unread unread={unread} />
          </div>
        )}
        <Submit posting={posting}>
          {busy
            ? 'Posting…'
            : `Post ${unread.length > 0 ? 'anyway ' : ''}for ${budget === undefined ? '…' : money(budget, token)}`}
        </Submit>
      </Card>
    </form>
  )
}
