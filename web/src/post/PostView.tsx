import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { type KeyboardEvent, type SyntheticEvent, useCallback, useEffect, useState } from 'react'
import { call, Problem } from '../api.ts'
import { money, shortHex, toTokens, toUnits } from '../format.ts'
import { useAction, useLoad, useSwarm } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Card, When } from '../parts.tsx'
import { Link, navigate, Title } from '../router.tsx'
import { Documents } from './Documents.tsx'
import { FeeSplit } from './FeeSplit.tsx'
import { PayWith } from './PayWith.tsx'
import { forgetTransfer, submit, unspentTransfer } from './submit.ts'
import type { Wallet } from './wallet.ts'

const deadlines = { '5 minutes': 300, '30 minutes': 1800, '2 hours': 7200, '1 day': 86_400, '1 week': 604_800 }
const panels = Array.from({ length: 15 }, (_, at) => at + 1)

function Earlier({ bounty: { id, question, documents } }: { bounty: ApiBounty }) {
  return (
    <p className="lead">
      It follows “<Link href={`/bounties/${id}`}>{question}</Link>”
      {documents.length > 0 && `, on the same ${plural(documents.length, 'document')}`}. The swarm sees only the new
      question, so ask it in full.
    </p>
  )
}

function Sources({
  hasDocuments,
  search,
  onChange,
}: {
  hasDocuments: boolean
  search: string[]
  onChange(search: string[]): void
}) {
  const swarm = useSwarm()
  const heard =
    search.length > 0
      ? `Search queries, made of words of the question and of what is found, go to ${search.join(', ')}.`
      : 'No search service hears the question.'
  return (
    <>
      {hasDocuments &&
        swarm.search.map((name) => (
          <label key={name} className="row">
            <input
              type="checkbox"
              checked={search.includes(name)}
              onChange={({ target }) =>
                onChange(target.checked ? [...search, name] : search.filter((other) => other !== name))
              }
            />
            Also search {name}
          </label>
        ))}
      <small>
        {hasDocuments
          ? `Documents stay on this node, and only the hired agents read passages of them. ${heard}`
          : `With no documents, the swarm researches ${swarm.usualSources}.`}{' '}
        {swarm.disclosures.join(' ')}
      </small>
    </>
  )
}

function postOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit()
}

export function PostView({ followUpOf, refresh }: { followUpOf?: string; refresh(): void }) {
  const swarm = useSwarm()
  const { token } = swarm
  const [question, setQuestion] = useState<string>(history.state?.question ?? '')
  const [files, setFiles] = useState<File[]>([])
  const [chosenSearch, setSearch] = useState<string[]>([])
  const [typedBudget, setBudget] = useState('50')
  const [durationSeconds, setDuration] = useState(deadlines['2 hours'])
  const [critics, setCritics] = useState(1)
  const [wallet, setWallet] = useState<Wallet>()
  const [unspent, setUnspent] = useState(unspentTransfer)
  const [step, setStep] = useState('')
  const { busy, problem, run } = useAction()
  const earlier = useLoad(
    useCallback(
      async () => (followUpOf ? call<ApiBounty>(`/bounties/${encodeURIComponent(followUpOf)}`) : undefined),
      [followUpOf],
    ),
  )
  useEffect(refresh, [refresh])

  const prepaid = wallet && unspent
  const budgetText = prepaid ? toTokens(prepaid.budget, token) : typedBudget
  const budget = toUnits(budgetText, token)
  const hasDocuments = files.length + (earlier.value?.documents.length ?? 0) > 0

  function onSubmit(event: SyntheticEvent): void {
    event.preventDefault()
    run(async () => {
      if (budget === undefined)
        throw new Problem({
          name: 'Budget',
          message: 'The budget is not an amount.',
          fix: 'Give a number such as 50 or 2.5.',
        })
      const asked = {
        question,
        budget: `${budget}`,
        durationSeconds,
        critics,
        followUpOf,
        search: hasDocuments ? chosenSearch : [],
      }
      const bounty = await submit({ asked, files, swarm, wallet, onStep: setStep }).finally(() =>
        setUnspent(unspentTransfer()),
      )
      navigate(`/bounties/${bounty.id}`)
    })
  }

  function forget(): void {
    if (!confirm('If this transfer went through, only the operator of the node can return it once it is forgotten.'))
      return
    forgetTransfer()
    setUnspent(undefined)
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
        <label className="field">
          Question
          <textarea
            dir="auto"
            rows={4}
            required
            value={question}
            onChange={({ target }) => setQuestion(target.value)}
            onKeyDown={postOnEnter}
            placeholder="Ask in full, as you would ask a colleague."
          />
        </label>
        <div className="stack tight">
          <Documents files={files} onChange={setFiles} />
          {(!followUpOf || earlier.value) && (
            <Sources hasDocuments={hasDocuments} search={chosenSearch} onChange={setSearch} />
          )}
        </div>
        <div className="terms">
          <label className="field">
            Budget, in {token.symbol}
            <input
              inputMode="decimal"
              required
              readOnly={Boolean(prepaid)}
              aria-invalid={budget === undefined}
              value={budgetText}
              onChange={({ target }) => setBudget(target.value)}
            />
          </label>
          <label className="field">
            Deadline
            <select value={durationSeconds} onChange={({ target }) => setDuration(Number(target.value))}>
              {Object.entries(deadlines).map(([label, seconds]) => (
                <option key={label} value={seconds}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <label className="field">
            Panel
            <select value={critics} onChange={({ target }) => setCritics(Number(target.value))}>
              {panels.map((size) => (
                <option key={size} value={size}>
                  {plural(size, 'critic')}
                </option>
              ))}
            </select>
          </label>
        </div>
      </div>
      <Card title="Where the budget goes">
        <FeeSplit budget={budget ?? 0n} />
        <hr />
        <PayWith chosen={wallet} onChange={setWallet} />
        {unspent && (
          <div className="notice warn">
            <p>
              Your transfer of {money(unspent.budget, token)} (
              <code title={unspent.transaction}>{shortHex(unspent.transaction)}</code>) has bought no bounty yet. Pay
              with that wallet to use it.
            </p>
            <button type="button" onClick={forget}>
              Forget it
            </button>
          </div>
        )}
        <Alert problem={problem} />
        <button type="submit" className="primary large" aria-disabled={busy}>
          {busy ? 'Posting…' : `Post for ${budget === undefined ? '…' : money(budget, token)}`}
          {!busy && <Icon name="arrow" />}
        </button>
        <small className="centred" role="status">
          {busy
            ? step
            : swarm.playMoney
              ? `${token.symbol} is play money, with no value.`
              : `${token.symbol} is real money.`}
        </small>
      </Card>
    </form>
  )
}
