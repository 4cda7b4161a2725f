// What the forms for a report and for an ask have in common.
import { useState } from 'react'
import { Problem } from '../api.ts'
import { toUnits } from '../format.ts'
import { useAction, useSwarm } from '../hooks.ts'
import { navigate } from '../router.tsx'
import { submit, type Target } from './submit.ts'
import type { Wallet } from './wallet.ts'

export const deadlines = { '5 minutes': 300, '30 minutes': 1800, '2 hours': 7200, '1 day': 86_400, '1 week': 604_800 }

export type Posting = ReturnType<typeof usePosting>

/** `inherited` is how many documents an earlier bounty hands on. */
export function usePosting(inherited = 0) {
  const swarm = useSwarm()
  const [question, setQuestion] = useState<string>(history.state?.question ?? '')
  const [files, setFiles] = useState<File[]>([])
  const [search, setSearch] = useState<string[]>([])
  const [budgetText, setBudget] = useState('50')
  const [durationSeconds, setDuration] = useState(deadlines['2 hours'])
  const [wallet, setWallet] = useState<Wallet>()
  const [step, setStep] = useState('')
  const action = useAction()

  const budget = toUnits(budgetText, swarm.token)
  const hasDocuments = files.length + inherited > 0

  function asked() {
    if (budget !== undefined)
      return { question, budget: `${budget}`, durationSeconds, search: hasDocuments ? search : [] }
    const fix = 'Give a number such as 50 or 2.5.'
    throw new Problem({ name: 'Budget', message: 'The budget is not an amount.', fix })
  }

  return {
    ...action,
    ...{ question, setQuestion, files, setFiles, search, setSearch, hasDocuments },
    ...{ budget, budgetText, setBudget, durationSeconds, setDuration },
    ...{ wallet, setWallet, step, setStep },
    asked,
    async pay<Reply>(target: Target, onReply: (reply: Reply) => void): Promise<void> {
      const done = await submit<Reply>({ ...target, files, swarm, wallet, onStep: setStep })
      if ('paid' in done) navigate(`/bounties/${done.paid}`)
      else onReply(done.reply)
    },
  }
}
