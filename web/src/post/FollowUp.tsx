// What a form has and does when its question is a follow-up.
import type { ApiBounty, ApiQuote } from '@scholar-swarm/sdk/api'
import { useCallback, useEffect, useEffectEvent } from 'react'
import { call } from '../api.ts'
import { useLoad } from '../hooks.ts'
import { type Draft, useKept } from './drafts.ts'

export function useEarlier(id: string | undefined) {
  return useLoad(
    useCallback(async () => (id ? call<ApiBounty>(`/bounties/${encodeURIComponent(id)}`) : undefined), [id]),
  )
}

type Reading = { asked: string; understood: string; isShown: boolean }
type Form = { draft: Draft; question: string; run(action: () => Promise<unknown>): void; setStep(step: string): void }

export function useUnderstanding({ draft, question, run, setStep }: Form, followUpOf: string | undefined) {
  const [last, setLast] = useKept<Reading | undefined>(draft, 'reading', undefined)
  const reading = last?.asked === question ? last : undefined

  async function read(): Promise<Reading> {
    setStep('Completing the question…')
    const { understood = question } = await call<ApiQuote>('/quotes', { body: { question, followUpOf } })
    const made = { asked: question, understood, isShown: understood !== question.trim() }
    setLast(made)
    return made
  }
  const readAtOnce = useEffectEvent(() => followUpOf && question && !reading && run(read))
  useEffect(() => void readAtOnce(), [])

  return {
    shown: reading?.isShown ? reading.understood : undefined,
    correct: (understood: string) => setLast({ asked: question, understood, isShown: true }),
    /** The request's fields. There are none while the poster has yet to see how the question is understood. */
    async settle(): Promise<{ followUpOf?: string; understood?: string } | undefined> {
      if (!followUpOf) return {}
      const { understood, isShown } = reading ?? (await read())
      return reading || !isShown ? { followUpOf, understood } : undefined
    },
  }
}

export function Understood({ shown, correct }: ReturnType<typeof useUnderstanding>) {
  return (
    <div className="understood" aria-live="polite">
      {shown !== undefined && (
        <label className="field">
          Understood as
          <textarea dir="auto" rows={2} required value={shown} onChange={({ target }) => correct(target.value)} />
          <small>This is what the swarm will research. Correct it if it is not what you mean.</small>
        </label>
      )}
    </div>
  )
}
