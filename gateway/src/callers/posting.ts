// From a caller's request to a budget in escrow. The HTTP API and the MCP tools both post through here.
import { hash, randomUUID } from 'node:crypto'
import { formatTokens, parseTokens } from '@scholar-swarm/host'
import type { BountyRecord, Records, Sources, Swarm } from '@scholar-swarm/host/service'
import { type AskRequest, type AskResult, checkQuestion, messageOf, splitBudget } from '@scholar-swarm/sdk'
import { type ApiPosting, type ApiQuote, apiLimits } from '@scholar-swarm/sdk/api'
import type { Payments } from './payments.ts'
import { Refusal } from './refusal.ts'
import type { Tracker } from './tracker.ts'
import { decodeDocuments, type Upload, type Uploads } from './uploads.ts'

export const capWindowMs = 86_400_000

type Context = {
  swarm: Swarm
  records: Records
  uploads: Uploads
  payments: Payments
  tracker: Tracker
  cap: bigint
  /** The search services that the operator offers. */
  offered: string[]
  usual: BountyRecord['sources']
  openSourcesOf(record: Pick<BountyRecord, 'key' | 'sources'>): Promise<Sources>
  signal: AbortSignal
}

type Request = Omit<ApiPosting, 'words'> & { words?: number; ask?: AskRequest }
type Asked = Omit<Request, 'documents' | 'payment'>

export type Posting = ReturnType<typeof postingOf>

export function postingOf(context: Context) {
  const { swarm, records, uploads, payments, tracker, cap, offered, usual, signal } = context
  const money = (amount: bigint) => `${formatTokens(amount, swarm.token)} ${swarm.token.symbol}`
  const underWay = new Map<string, Promise<void>>()
  const otherSpending: (() => bigint)[] = []

  /** A budget counts in full until its refund is known. */
  function capLeft(): bigint {
    const counted = records
      .all()
      .filter(
        ({ capped, shown }) => capped && (shown.status === 'running' || Date.now() - shown.postedAtMs < capWindowMs),
      )
    const elsewhere = otherSpending.reduce((sum, spent) => sum + spent(), 0n)
    const spent = counted.reduce((sum, { shown }) => sum + BigInt(shown.budget) - BigInt(shown.refund ?? 0), elsewhere)
    return spent < cap ? cap - spent : 0n
  }

  function requireCap(amount: bigint, fix: string): void {
    if (amount <= capLeft()) return
    const limit = `The node's wallet may spend ${money(cap)} in 24 hours, and ${money(capLeft())} of that is left.`
    throw new Refusal('OverCap', limit, fix)
  }

  function check(asked: Asked): bigint {
    const budget = asked.budget === undefined ? parseTokens('budget', '50', swarm.token) : BigInt(asked.budget)
    checkQuestion({ ...asked, budget }, asked.critics, swarm.token)
    if (asked.search.some((name) => !offered.includes(name))) {
      const fix = offered.length > 0 ? `Choose from ${offered.join(', ')}.` : 'Its operator can add some with --search.'
      throw new Refusal('BadRequest', 'This node does not offer that search service.', fix)
    }
    const earlier = asked.followUpOf ? tracker.find(asked.followUpOf) : undefined
    if (earlier && uploads.namesOf(earlier.key).length < earlier.shown.documents.length) {
      const fix = 'Ask it as a new question, with the documents.'
      throw new Refusal('BadRequest', "The earlier bounty's documents are no longer kept.", fix)
    }
    return budget
  }

  function requireRoom(): void {
    if (records.all().filter(({ shown }) => shown.status === 'running').length >= apiLimits.running)
      throw new Refusal('Busy', `${apiLimits.running} bounties are running already.`, 'Wait for one to end.')
  }

  /** A follow-up to a private question must not fall back on sources that would hear it. */
  function requireSources({ followUpOf, search, documents }: Request): void {
    if (!followUpOf || search.length + documents.length > 0 || tracker.find(followUpOf).sources) return
    if (!tracker.result(followUpOf).private) return
    const fix = 'Send the documents with the follow-up.'
    throw new Refusal('BadRequest', "The earlier bounty's documents were not uploaded to this gateway.", fix)
  }

  /** Stores a request's documents under `key`. `own` is absent if the node's usual sources are to serve it. */
  function store(key: string, { followUpOf, search }: Asked, files: Upload[]) {
    const earlier = followUpOf ? tracker.find(followUpOf) : undefined
    const names = uploads.store(key, files, earlier?.key)
    const docs = names.length > 0 ? [uploads.filesOf(key)] : []
    return { names, own: docs.length + search.length > 0 ? { docs, search } : earlier?.sources }
  }

  async function escrow(record: BountyRecord, request: Request, files: Upload[]): Promise<void> {
    const { key, shown } = record
    const { question, durationSeconds, critics, words, language, ask } = request
    let sources: Sources | undefined
    try {
      const { names, own } = store(key, request, files)
      shown.documents = names
      uploads.prune((other) => records.all().some((each) => each.key === other && each.shown.status === 'running'))
      record.sources = own ?? usual
      sources = own && (await context.openSourcesOf(record))
      const posted = await swarm.post(
        { question, budget: BigInt(shown.budget), durationSeconds, critics, words, language, ask, sources },
        {
          onDraft(bounty, askId) {
            const deadlineAtMs = Date.now() + durationSeconds * 1000
            Object.assign(shown, { id: bounty, deadlineAtMs, names: Object.fromEntries(swarm.names) })
            records.save(Object.assign(record, { bounty, ask: askId }))
          },
          onEvent: tracker.listener(record),
        },
      )
      tracker.track(record, posted, sources)
    } catch (error) {
      await sources?.close()
      if (signal.aborted) throw error
      uploads.remove(key)
      const { payment } = shown
      if (payment || record.bounty) tracker.fail(record, messageOf(error))
      else records.remove(record)
      throw payment ? failure(record) : error
    }
  }

  function failure({ shown }: BountyRecord): Refusal {
    const fix = shown.payment ? 'Your payment is being sent back. Pay again to try again.' : 'Post it with a new key.'
    return new Refusal('PostFailed', `The bounty could not be posted. ${shown.problem}`, fix)
  }

  async function replay(earlier: BountyRecord, fingerprint: string) {
    if (earlier.idempotency?.request !== fingerprint)
      throw new Refusal('KeyReused', 'This idempotency key was used for another request.', 'Use a new key.')
    await underWay.get(earlier.key)
    if (earlier.shown.status === 'failed') throw failure(earlier)
    return { bounty: earlier.shown, replayed: true }
  }

  return {
    capLeft,
    requireCap,
    /** Counts against the cap what callers have spent on something other than bounties. */
    shareCap: (spent: () => bigint) => void otherSpending.push(spent),

    knowsKey: (key?: string) => key !== undefined && records.all().some(({ idempotency }) => idempotency?.key === key),

    /** Opens the sources that a request would be posted with, and keeps nothing of them. */
    async withSources<T>(request: Request, use: (sources?: Sources) => Promise<T>): Promise<T> {
      requireSources(request)
      const key = randomUUID()
      await using stack = new AsyncDisposableStack()
      stack.defer(() => uploads.remove(key))
      const { own } = store(key, request, decodeDocuments(request.documents))
      const sources = own && stack.adopt(await context.openSourcesOf({ key, sources: own }), (opened) => opened.close())
      return await use(sources)
    },

    quote(asked: Asked): ApiQuote {
      const budget = check(asked)
      // An ask may be answered for free, however many bounties are running.
      if (!asked.ask) requireRoom()
      const { researchers, planner, critics, synthesizer } = splitBudget(budget)
      return {
        budget: `${budget}`,
        split: {
          researchers: `${researchers}`,
          planner: `${planner}`,
          critics: `${critics}`,
          synthesizer: `${synthesizer}`,
        },
        statement: payments.statement(asked, budget),
      }
    },

    /** Resolves once the budget is in escrow. The same key and request give the same bounty, and pay once. */
    async post(request: Request, key?: string, warnings: AskResult['warnings'] = []) {
      const idempotency = key ? { key, request: hash('sha256', JSON.stringify(request)) } : undefined
      const replayed = () => {
        const earlier = idempotency && records.all().find((record) => record.idempotency?.key === idempotency.key)
        return earlier && replay(earlier, idempotency.request)
      }
      const early = replayed()
      if (early) return early
      const budget = check(request)
      requireSources(request)
      const files = decodeDocuments(request.documents)
      const payment = request.payment && (await payments.verify(request.payment, request, budget))
      if (!payment) await payments.requireOwnFunds(budget)

      // Nothing is awaited from here until the record is saved, so two requests cannot both take the same allowance.
      const late = replayed()
      if (late) return late
      requireRoom()
      if (payment && records.all().some(({ shown }) => shown.payment?.transaction === payment.transaction))
        throw new Refusal('PaymentUsed', 'This transfer has paid for a bounty already.', 'Make a new transfer.')
      if (!payment) requireCap(budget, 'Lower the budget, pay with your own wallet, or have the operator raise --cap.')
      const { critics, search } = request
      const shown: BountyRecord['shown'] = {
        id: payment?.transaction ?? '',
        status: 'running',
        question: request.question.trim(),
        postedAtMs: Date.now(),
        budget: `${budget}`,
        critics,
        documents: [],
        search,
        followUpOf: request.followUpOf?.toLowerCase(),
        ask: request.ask && { format: request.ask.format, warnings },
        names: {},
        payment,
      }
      const record = { key: randomUUID(), shown, idempotency, capped: !payment }
      records.save(record)
      const escrowing = escrow(record, request, files).finally(() => underWay.delete(record.key))
      underWay.set(record.key, escrowing)
      await escrowing
      return { bounty: shown, replayed: false }
    },
  }
}
