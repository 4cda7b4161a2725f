// What the forms for a report and for an ask have in common.
import { useEffect, useRef, useState } from 'react'
import { asProblem, Problem } from '../api.ts'
import { toUnits } from '../format.ts'
import { useAction, useSwarm } from '../hooks.ts'
import { navigate } from '../router.tsx'
import { drafts, useDraft, useKept } from './drafts.ts'
import { dismiss, enter, note, type Sent } from './outbox.ts'
import { submit, type Target } from './submit.ts'
import type { Wallet } from './wallet.ts'

export const deadlines = { '5 minutes': 300, '30 minutes': 1800, '2 hours': 7200, '1 day': 86_400, '1 week': 604_800 }

export type Posting = ReturnType<typeof usePosting>

/** Sends the form's request. Resolves to the reply, or to the bounty that a wallet has paid for already. */
type Pay = <Reply>(target: Target) => Promise<{ reply: Reply } | { paid: string }>

const noFiles: File[] = []
const unposted = { message: 'It was not posted.', fix: 'Its form has something for you to see first.' }

/** `inherited` is how many documents an earlier bounty hands on. */
export function usePosting(inherited = 0) {
  const swarm = useSwarm()
  const [address] = useState(location.pathname + location.search)
  const draft = useDraft(address)
  const [question, setQuestion] = useKept<string>(draft, 'question', history.state?.question ?? '')
  const [library, setLibrary] = useKept(draft, 'library', new URLSearchParams(location.search).get('library') ?? '')
  const [dropped, setFiles] = useKept(draft, 'files', noFiles)
  const files = library ? noFiles : dropped
  const [search, setSearch] = useKept<string[]>(draft, 'search', [])
  const [budgetText, setBudget] = useKept(draft, 'budget', '50')
  const [durationSeconds, setDuration] = useKept(draft, 'duration', deadlines['2 hours'])
  const [wallet, setWallet] = useKept<Wallet | undefined>(draft, 'wallet', undefined)
  const [step, setStep] = useState('')
  const action = useAction()

  const budget = toUnits(budgetText, swarm.token)
  const hasDocuments = library !== '' || files.length + inherited > 0

  function asked() {
    if (budget !== undefined)
      return {
        question,
        budget: `${budget}`,
        durationSeconds,
        library: library || undefined,
        search: hasDocuments ? search : [],
      }
    const fix = 'Give a number such as 50 or 2.5.'
    throw new Problem({ name: 'Budget', message: 'The budget is not an amount.', fix })
  }

  /** The outbox's entry for what this form is posting. */
  const attended = useRef<string>(undefined)
  useEffect(
    () => () => {
      if (attended.current) note(attended.current, { isAttended: false })
      attended.current = undefined
    },
    [],
  )

  /** `work` resolves to the id of the bounty, if it posts one. Whoever has left by then is told, and not moved. */
  async function post(work: (pay: Pay) => Promise<string | undefined>): Promise<void> {
    const id = enter(question)
    attended.current = id
    drafts.delete(address)
    const onTicket = (request: string, ticket: Sent['ticket']) => note(id, { request, ticket })
    let [bounty, problem]: [string?, Problem?] = []
    try {
      bounty = await work((target) => submit({ ...target, files, swarm, wallet, onStep: setStep, onTicket }))
    } catch (error) {
      problem = asProblem(error)
    }
    // With no reply it may have been paid for, so its ticket stays for the next attempt.
    const isUncertain = problem?.name === 'Unreachable'
    if (attended.current !== id) return bounty ? note(id, { bounty }) : putAside(id, problem, isUncertain)
    attended.current = undefined
    if (!isUncertain) dismiss(id)
    if (bounty) {
      history.replaceState(null, '')
      return navigate(`/bounties/${bounty}`)
    }
    drafts.set(address, draft)
    if (problem) throw problem
  }

  /** Its own address may have the next draft by now. */
  function putAside(id: string, problem: Sent['problem'], isUncertain: boolean): void {
    const aside = `${address}${address.includes('?') ? '&' : '?'}draft=${id}`
    drafts.set(aside, draft.set('question', question))
    note(id, { problem: problem ?? unposted, draft: aside, ...(!isUncertain && { ticket: undefined }) })
  }

  return {
    ...action,
    ...{ draft, question, setQuestion, library, setLibrary, files, setFiles, search, setSearch, hasDocuments },
    ...{ budget, budgetText, setBudget, durationSeconds, setDuration },
    ...{ wallet, setWallet, step, setStep },
    asked,
    post: (work: Parameters<typeof post>[0]) => action.run(() => post(work)),
  }
}
