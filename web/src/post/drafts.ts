// What has been entered in a form stays until it is posted, wherever its writer goes in the app.
import { useEffect, useState } from 'react'

/** A form's values by name. It is kept in memory only: a question that outlived its files would go to other sources. */
export type Draft = Map<string, unknown>

/** By the address of their form. */
export const drafts = new Map<string, Draft>()

export function useDraft(address: string): Draft {
  const [draft] = useState<Draft>(() => drafts.get(address) ?? new Map())
  useEffect(() => void drafts.set(address, draft), [address, draft])
  return draft
}

/** As `useState`, for a value that a draft keeps. */
export function useKept<Value>(draft: Draft, name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(draft.has(name) ? (draft.get(name) as Value) : initial)
  function keep(next: Value): void {
    draft.set(name, next)
    setValue(next)
  }
  return [value, keep]
}
