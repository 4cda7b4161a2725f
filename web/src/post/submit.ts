import type { ApiQuote, ApiSwarm } from '@scholar-swarm/sdk/api'
import { asProblem, call, Problem } from '../api.ts'
import { connect, sign, transfer, type Wallet } from './wallet.ts'

/** Where to post what. `quote` gives what a browser wallet is to pay and sign. */
export type Target = { path: string; asked: object; quote(): Promise<Pick<ApiQuote, 'budget' | 'statement'>> }

/** A transfer that has been sent and has bought no bounty yet. It is kept, so that a closed tab loses no money. */
export type Unspent = { transaction: string; payer: string; budget: string }

export const unspentTransfer = (): Unspent | undefined =>
  JSON.parse(localStorage.getItem('transfer.v1') ?? 'null') ?? undefined
export const forgetTransfer = () => localStorage.removeItem('transfer.v1')

const confirmation = { tries: 90, everyMs: 2000 }

export function encode(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    const fix = 'If it is a folder, add the files in it instead.'
    reader.onerror = () => reject(new Problem({ name: 'File', message: `${file.name} cannot be read.`, fix }))
    reader.onload = () => resolve({ name: file.name, base64: `${reader.result}`.split(';base64,')[1] ?? '' })
    reader.readAsDataURL(file)
  })
}

const post = <Reply>(path: string, body: object, key: string) =>
  call<Reply>(path, { body, headers: { 'idempotency-key': key } })

/** The request whose answer never came. Sending it again uses the same key, and so cannot pay twice. */
let unanswered: { request: string; key: string } | undefined

async function postOnNodesMoney<Reply>(path: string, body: object): Promise<Reply> {
  const request = JSON.stringify(body)
  if (unanswered?.request !== request)
    unanswered = { request, key: crypto.getRandomValues(new Uint32Array(4)).join('-') }
  const attempt = unanswered
  unanswered = undefined
  return post<Reply>(path, body, attempt.key).catch((error) => {
    if (asProblem(error).name === 'Unreachable') unanswered = attempt
    throw error
  })
}

type Submission = Target & { files: File[]; swarm: ApiSwarm; wallet?: Wallet; onStep(step: string): void }

export async function submit<Reply>({ path, asked, quote, files, swarm, wallet, onStep }: Submission): Promise<Reply> {
  onStep('Reading the documents…')
  const body = { ...asked, documents: await Promise.all(files.map(encode)) }
  if (!wallet) {
    onStep('Putting the budget in escrow…')
    return postOnNodesMoney(path, body)
  }

  const { budget, statement } = await quote()
  onStep(`Confirm the transfer in ${wallet.info.name}…`)
  const account = await connect(wallet, swarm)
  const paid = unspentTransfer() ?? {
    transaction: await transfer(wallet, swarm, account, BigInt(budget)),
    payer: account,
    budget,
  }
  localStorage.setItem('transfer.v1', JSON.stringify(paid))
  const { transaction } = paid
  onStep(`Sign for the question in ${wallet.info.name}…`)
  const payment = { transaction, signature: await sign(wallet, paid.payer, statement + transaction) }

  onStep('Waiting for the chain…')
  for (let tries = 1; ; tries++) {
    try {
      const posted = await post<Reply>(path, { ...body, payment }, transaction)
      forgetTransfer()
      return posted
    } catch (error) {
      const { name } = asProblem(error)
      if (/^Gateway\.(PaymentUsed|KeyReused|PostFailed)$/.test(name)) forgetTransfer()
      if (name !== 'Gateway.PaymentPending' || tries === confirmation.tries) throw error
      await new Promise((resolve) => setTimeout(resolve, confirmation.everyMs))
    }
  }
}
