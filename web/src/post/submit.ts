import type { ApiInvoice, ApiSwarm } from '@scholar-swarm/sdk/api'
import { asProblem, call, Problem } from '../api.ts'
import { newKey, type Ticket, takeTicket } from './outbox.ts'
import { accountOf, signInvoice, type Wallet } from './wallet.ts'

/** Where to post what, and where a browser wallet gets its invoice for that. */
export type Target = { path: string; invoices: string; asked: object }

export function encode(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    const fix = 'If it is a folder, add the files in it instead.'
    reader.onerror = () => reject(new Problem({ name: 'File', message: `${file.name} cannot be read.`, fix }))
    reader.onload = () => resolve({ name: file.name, base64: `${reader.result}`.split(';base64,')[1] ?? '' })
    reader.readAsDataURL(file)
  })
}

type Submission = Target & {
  files: File[]
  swarm: ApiSwarm
  wallet?: Wallet
  onStep(step: string): void
  /** Is told before the request leaves. Sent again with this ticket, it cannot pay twice. */
  onTicket(request: string, ticket: Ticket): void
}

/** Resolves to the reply, or to the id of the running bounty that this wallet has paid for already. */
export async function submit<Reply>(submission: Submission): Promise<{ reply: Reply } | { paid: string }> {
  const { path, invoices, asked, files, swarm, wallet, onStep, onTicket } = submission
  onStep('Reading the documents…')
  const body = { ...asked, documents: await Promise.all(files.map(encode)) }
  const payer = wallet && (await accountOf(wallet))
  const request = JSON.stringify([path, payer, asked, files.map(({ name, size }) => [name, size])])
  const earlier = takeTicket(request)
  let ticket = earlier
  if (wallet && !ticket) {
    const { id, typedData } = await call<ApiInvoice>(invoices, { body: { ...body, payer } })
    if (!typedData) return { paid: id }
    onStep(`Sign in ${wallet.info.name}…`)
    ticket = { payment: { invoice: id, signature: await signInvoice(wallet, swarm, typedData) } }
  }
  ticket ??= { key: newKey() }

  onStep('Putting the budget in escrow…')
  onTicket(request, ticket)
  const sent = 'key' in ticket ? { body, headers: { 'idempotency-key': ticket.key } } : { body: { ...body, ...ticket } }
  try {
    return { reply: await call<Reply>(path, sent) }
  } catch (error) {
    // A file has changed and kept its size, so this is another request.
    if (!earlier || asProblem(error).name !== 'Gateway.KeyReused') throw error
    onTicket('', ticket)
    return submit(submission)
  }
}
