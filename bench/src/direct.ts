import { planner, researcher, synthesizer } from '@scholar-swarm/agents'
import {
  type ApprovedClaim,
  type Claim,
  type Context,
  type Critic,
  countWords,
  type Draft,
  directTools,
  faultOf,
  type Library,
  type Models,
  type Rejection,
  type Researcher,
  type SourcedClaim,
  type Task,
} from '@scholar-swarm/sdk'

export type DirectOptions = {
  library: Library
  models: Models
  words: number
  /** Without one, every claim whose quote is in its passage is approved, and every sentence passes. */
  critic?: Critic
}

export type DirectResult = {
  status: 'answered' | 'partial' | 'unanswered'
  tasks: Task[]
  claims: ApprovedClaim[]
  rejections: Rejection[]
  draft: Draft
}

const maxTasks = 8

export function directContext(question: string, { library, models, words }: DirectOptions): Context {
  const { signal } = new AbortController()
  const asker = { bounty: 'direct', domains: { allow: [], block: [] }, language: 'en', signal, notify() {} }
  const tools = directTools(library, asker)
  return { question, language: 'en', words, today: new Date().toISOString().slice(0, 10), tools, models, signal }
}

async function cheapest(workers: Researcher[], task: Task, load: number): Promise<Researcher | undefined> {
  const offer = { claims: task.claims, priceCap: 1_000_000n, load, task }
  const bids = await Promise.all(workers.map(async (worker) => ({ worker, price: await worker.bid(offer) })))
  return bids.sort((a, b) => Number(a.price) - Number(b.price))[0]?.worker
}

async function withPassages({ calculation, ...claim }: Claim, { tools }: Context): Promise<SourcedClaim | undefined> {
  const [passage] = await tools.read([claim.passage])
  const operands = []
  for (const operand of calculation?.operands ?? []) {
    const [cited] = await tools.read([operand.passage])
    if (!cited) return undefined
    operands.push({ ...operand, passage: cited })
  }
  return passage && { ...claim, passage, ...(calculation && { calculation: { ...calculation, operands } }) }
}

async function investigate(worker: Researcher, task: Task, known: ApprovedClaim[], context: Context, critic?: Critic) {
  const rejections: Rejection[] = []
  for (let attempt = 0; attempt < 2; attempt++) {
    const claims: SourcedClaim[] = []
    for (const claim of await worker.research({ task, known, rejections }, context)) {
      const sourced = await withPassages(claim, context)
      const fault = sourced ? faultOf(sourced) : 'The passage does not exist.'
      if (sourced && !fault) claims.push(sourced)
      else rejections.push({ text: claim.text, reason: fault ?? '' })
    }
    const votes = await critic?.review({ task, claims, known }, context)
    const approved = claims.filter((_, at) => !votes || votes[at]?.vote === 'yes')
    const refused = claims.flatMap(({ text }, at) =>
      votes?.[at]?.vote === 'no' ? { text, reason: votes[at].reason } : [],
    )
    rejections.push(...refused)
    if (refused.length <= approved.length) return { approved, rejections }
  }
  return { approved: [], rejections }
}

async function write(tasks: Task[], claims: ApprovedClaim[], context: Context, critic?: Critic) {
  const rejections: Rejection[] = []
  for (let attempt = 0; ; attempt++) {
    const draft = await synthesizer().write({ tasks, claims, rejections }, context)
    const { answer } = draft
    const said = answer?.sentence ?? claims.find(({ id }) => id === answer?.claims[0])?.text ?? ''
    const answering = answer ? [{ text: said, claims: answer.claims, answer: answer.text }] : []
    const all = [...draft.sentences, ...answering]
    const sentences = all.map((sentence) => ({
      sentence,
      claims: claims.filter(({ id }) => sentence.claims.includes(id)),
    }))
    const votes = await critic?.reviewReport({ sentences }, context)
    const failed = all.filter((_, at) => votes && votes[at]?.vote !== 'yes')
    rejections.push(...failed.map((each) => ({ text: each.text, reason: votes?.[all.indexOf(each)]?.reason ?? '' })))
    if (failed.length > 0 && attempt === 0) continue
    let words = 0
    const passed = draft.sentences.filter((sentence) => {
      if (failed.includes(sentence)) return false
      words += countWords(sentence.text)
      return words <= context.words
    })
    const stands = !answering.some((each) => failed.includes(each))
    return {
      draft: { ...draft, sentences: passed, ...(!stands && { answer: undefined, answered: false }) },
      rejections,
    }
  }
}

/** Plans, researches and reviews until the planner has nothing to add. */
export async function gatherClaims(context: Context, critic?: Critic) {
  const workers = [researcher({ strategy: 'breadth' }), researcher({ strategy: 'depth' })]
  const tasks: Task[] = []
  const claims: ApprovedClaim[] = []
  const rejections: Rejection[] = []
  let round = await planner().plan({ room: maxTasks }, context)
  while (round.length > 0) {
    const known = [...claims]
    const findings = await Promise.all(
      round.map(async (task, load) => {
        const worker = await cheapest(workers, task, load)
        return { task, found: worker && (await investigate(worker, task, known, context, critic)) }
      }),
    )
    for (const { task, found } of findings) {
      for (const claim of found?.approved ?? []) claims.push({ ...claim, task, id: `c${claims.length + 1}` })
      rejections.push(...(found?.rejections ?? []))
    }
    tasks.push(...round)
    const room = maxTasks - tasks.length
    round = room > 0 ? await planner().followUp({ tasks, claims, room }, context) : []
  }
  return { tasks, claims, rejections }
}

/** A bounty's research without its swarm: the built-in roles, called in the runtime's order in one process. */
export async function researchDirectly(question: string, options: DirectOptions): Promise<DirectResult> {
  const context = directContext(question, options)
  const { tasks, claims, rejections } = await gatherClaims(context, options.critic)
  const written = claims.length > 0 ? await write(tasks, claims, context, options.critic) : undefined
  const draft: Draft = written?.draft ?? { answered: false, sentences: [], disagreements: [] }
  const status = draft.sentences.length === 0 ? 'unanswered' : draft.answered ? 'answered' : 'partial'
  return { status, tasks, claims, rejections: [...rejections, ...(written?.rejections ?? [])], draft }
}
