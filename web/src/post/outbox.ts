// The questions that this tab has sent off and not yet shown. They outlive their form, and a reload.
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { useSyncExternalStore } from 'react'
import { asProblem, call, type Problem } from '../api.ts'

/** What makes a request pay once, however often it is sent. */
export type Ticket = { key: string } | { payment: { invoice: string; signature: string } }

export type Sent = {
  question: string
  /** Its form is still open, and tells of it. */
  isAttended?: boolean
  /** Stands for the request that `ticket` was sent with. */
  request?: string
  ticket?: Ticket
  bounty?: string
  problem?: Pick<Problem, 'message' | 'fix'>
  /** The address at which its draft waits. */
  draft?: string
}

let outbox: Record<string, Sent> = JSON.parse(sessionStorage.getItem('outbox') ?? '{}')
const listeners = new Set<() => void>()

function replace(next: typeof outbox): void {
  outbox = next
  const lasting = Object.entries(next).flatMap(([id, { question, request, ticket, bounty }]) =>
    ticket ? [[id, { question, request, ticket, bounty }]] : [],
  )
  sessionStorage.setItem('outbox', JSON.stringify(Object.fromEntries(lasting)))
  for (const listener of listeners) listener()
}

function subscribe(listener: () => void) {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export const useOutbox = () => useSyncExternalStore(subscribe, () => outbox)
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')
export const dismiss = (id: string) => replace(Object.fromEntries(Object.entries(outbox).filter(([at]) => at !== id)))

export function enter(question: string): string {
  const id = newKey()
  replace({ ...outbox, [id]: { question, isAttended: true } })
  return id
}

export function note(id: string, news: Partial<Sent>): void {
  const sent = outbox[id]
  if (sent) replace({ ...outbox, [id]: { ...sent, ...news } })
}

/** Takes over the ticket of the same request, if that was sent before and its bounty has not been seen. */
export function takeTicket(request: string): Ticket | undefined {
  const [id, sent] = Object.entries(outbox).find(([, each]) => each.ticket && each.request === request) ?? []
  if (id) dismiss(id)
  return sent?.ticket
}

/** Asks the node what became of the requests that a reload cut off. */
export function recoverOutbox(): void {
  for (const [id, { ticket, bounty }] of Object.entries(outbox)) {
    if (!ticket || bounty) continue
    call<ApiBounty>(`/postings/${'key' in ticket ? ticket.key : ticket.payment.invoice}`).then(
      (posted) => note(id, { bounty: posted.id }),
      (error) => note(id, { problem: asProblem(error) }),
    )
  }
}
