import type { ApiBounty, ApiPosting, ApiQuote, ApiSwarm } from '@scholar-swarm/sdk/api'
import { asProblem, call, Problem } from '../api.ts'
import { connect, sign, transfer, type Wallet } from './wallet.ts'

type Asked = Omit<ApiPosting, 'documents' | 'payment' | 'words' | 'language'>

/** A transfer that has been sent and has bought no bounty yet. It is kept, so that a closed tab loses no money. */
export type Unspent = { transaction: string; payer: string; budget: string }

export const unspentTransfer = (): Unspent | undefined =>
  JSON.parse(localStorage.getItem('transfer.v1') ?? 'null') ?? undefined
export const forgetTransfer = () => localStorage.removeItem('transfer.v1')

const confirmation = { tries: 90, everyMs: 2000 }

function encode(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    const fix = 'If it is a folder, add the files in it instead.'
    reader.onerror = () => reject(new Problem({ name: 'File', message: `${file.name} cannot be read.`, fix }))
    reader.onload = () => resolve({ name: file.name, base64: `${reader.result}`.split(';base64,')[1] ?? '' })
    reader.readAsDataURL(file)
  })
}

const post = (body: object, key: string) => call<ApiBounty>('/bounties', { body, headers: { 'idempotency-key': key } })

/** The request whose answer never came. Sending it again uses the same key, and so cannot pay twice. */
let unanswered: { request: string; key: string } | undefined

async function postOnNodesMoney(body: object): Promise<ApiBounty> {
  const request = JSON.stringify(body)
  if (unanswered?.request !== request)
    unanswered = { request, key: crypto.getRandomValues(new Uint32Array(4)).join('-') }
  const attempt = unanswered
  unanswered = undefined
  return post(body, attempt.key).catch((error) => {
    if (asProblem(error).name === 'Unreachable') unanswered = attempt
    throw error
  })
}

type Submission = { asked: Asked; files: File[]; swarm: ApiSwarm; wallet?: Wallet; onStep(step: string): void }

export async function submit({ asked, files, swarm, wallet, onStep }: Submission): Promise<ApiBounty> {
  onStep('Reading the documents…')
  const body = { ...asked, documents: await Promise.all(files.map(encode)) }
  if (!wallet) {
    onStep('Putting the budget in escrow…')
    return postOnNodesMoney(body)
  }

  const { budget, statement } = await call<ApiQuote>('/quotes', { body: asked })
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
      const bounty = await post({ ...body, payment }, transaction)
      forgetTransfer()
      return bounty
    } catch (error) {
      const { name } = asProblem(error)
      if (/^Gateway\.(PaymentUsed|KeyReused|PostFailed)$/.test(name)) forgetTransfer()
      if (name !== 'Gateway.PaymentPending' || tries === confirmation.tries) throw error
      await new Promise((resolve) => setTimeout(resolve, confirmation.everyMs))
    }
  }
}
