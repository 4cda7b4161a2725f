import { itemsOf } from '../evidence/draft.ts'
import { noticeSchema } from '../evidence/source.ts'
import { bidOf } from '../protocol/admission.ts'
import { fieldOf, priceCapOf, rank, scoreOf } from '../protocol/auction.ts'
import { briefSchema, reasonSchema } from '../protocol/contents.ts'
import type { Docket, Filed } from '../protocol/docket.ts'
import { auctionsOf, draftOf, isReportAuction, tasksOf } from '../protocol/evidence.ts'
import { isDecided, isRejected, type Reviewed, reviewsOf } from '../protocol/review.ts'
import { lapsesIn, spentIn } from '../protocol/spending.ts'
import { confirmedAtMs, isSilent, stageOf } from '../protocol/stage.ts'
import { isVacant } from '../protocol/vacancy.ts'
import { waitsIn } from '../protocol/waits.ts'
import { panelAnswer } from '../report/askOutcome.ts'
import { claimsOf, votesOn } from '../report/claims.ts'
import { textCaution } from '../report/outline.ts'
import { reportTask } from '../rules/types.ts'
import type { BountyEvent, Waiting } from './bountyEvent.ts'

/** Reports each event that is not yet in `told`, and adds it. */
export function tellNews(docket: Docket, nowMs: number, told: Set<string>, tell: (event: BountyEvent) => void): void {
  const once = (key: string, event: () => BountyEvent | undefined) => {
    const news = told.has(key) ? undefined : event()
    if (!news) return
    told.add(key)
    tell(news)
  }
  once('posted', () => ({
    type: 'posted',
    bounty: docket.bounty,
    budget: `${docket.budget}`,
    planner: docket.terms.planner,
    critics: [...docket.terms.critics],
  }))
  for (const message of docket.all('notice')) {
    once(message.id, () => {
      const notice = docket.content(message, noticeSchema)
      return notice && { type: 'notice', ...notice }
    })
  }
  for (const notice of lapsesIn(docket)) once(notice.message, () => ({ type: 'notice', ...notice }))
  const spent = spentIn(docket)
  if (spent) once(`usage/${spent.calls}`, () => ({ type: 'usage', ...spent }))
  for (const message of docket.all('recusal')) {
    once(message.id, () => ({
      type: 'recusal',
      critic: message.from,
      reason: docket.content(message, reasonSchema) ?? '',
    }))
  }
  for (const auction of auctionsOf(docket)) {
    for (const { task, claims } of auction.body.lots) {
      once(`task/${task}`, () => {
        const { aspect = 'The report', question = '' } = isReportAuction(auction)
          ? {}
          : (tasksOf(docket, auction).get(task) ?? {})
        return { type: 'task', task, aspect, question, claims }
      })
      once(`unpriced/${task}`, () => tooDear(docket, auction, task))
    }
  }
  for (const award of docket.all('award').sort((a, b) => a.body.index - b.body.index))
    tellOfAward(docket, award, nowMs, (name, event) => once(`${award.id}/${name}`, event))
  for (const message of docket.all('answer')) {
    once(message.id, () => {
      const format = docket.content(docket.posting, briefSchema)?.ask?.format
      const answer = docket.ask && format && panelAnswer(docket, docket.ask, format, message)
      if (!answer) return undefined
      const caution = format?.type === 'text' && answer.display !== null ? { caution: textCaution } : {}
      return { type: 'answer', critic: answer.critic, display: answer.display, reason: answer.reason, ...caution }
    })
  }
  if (docket.first('stop')) once('stopped', () => ({ type: 'stopped' }))
  if (isVacant(docket)) once('vacancy', () => ({ type: 'absent', role: 'planner' }))
  else if (docket.first('exit')) once('exit', () => ({ type: 'absent', role: 'critics' }))
  for (const wait of longWaits(docket, nowMs)) once(JSON.stringify(wait), () => ({ type: 'waiting', ...wait }))
}

/** The waits that are worth telling of. */
export function longWaits(docket: Docket, nowMs: number): Waiting[] {
  return waitsIn(docket, nowMs).flatMap(({ newsAtMs, ...wait }) => (nowMs >= newsAtMs ? [wait] : []))
}

/** Everyone who was invited has passed on a task, and someone for want of money. */
function tooDear(docket: Docket, auction: Filed<'auction'>, task: number): BountyEvent | undefined {
  const passes = docket.all('pass', (body) => body.task === task)
  if (!auction.body.invited.every((worker) => passes.some(({ from }) => from === worker))) return undefined
  const least = Math.min(...passes.map(({ body }) => Number(body.needs ?? Number.POSITIVE_INFINITY)))
  const times = Math.ceil((10 * least) / Number(priceCapOf(docket, task))) / 10
  if (!Number.isFinite(times) || times <= 1) return undefined
  const message = `Nobody took it, because it costs more than this budget allows. A budget ${times} times as large would cover it.`
  return { type: 'notice', kind: 'blocked', subject: task === reportTask ? 'The report' : `Task ${task}`, message }
}

function tellOfAward(
  docket: Docket,
  award: Filed<'award'>,
  nowMs: number,
  once: (name: string, event: () => BountyEvent) => void,
): void {
  const bid = bidOf(docket, award)
  const about = { task: bid.body.task, worker: bid.from }
  once('award', () => {
    const bids = rank(fieldOf(docket, award)).map(({ bid: { from, body }, good, total }) => ({
      worker: from,
      price: body.price,
      good,
      total,
      score: `${scoreOf(BigInt(body.price), { good, total })}`,
    }))
    return { type: 'award', ...about, bids }
  })
  const stage = stageOf(docket, award, nowMs)
  const reviews = confirmedAtMs(docket, award) === undefined ? [] : reviewsOf(docket, award)
  for (const review of reviews) {
    const { attempt, count } = review.work.body
    if (attempt === 2) once('rework', () => ({ type: 'rework', ...about }))
    const items = () => judgedIn(docket, review, about.task)
    once(`work/${attempt}`, () => ({ type: 'work', ...about, attempt, count, texts: items().map(({ text }) => text) }))
    if (isDecided(docket, review) || isRejected(docket, review) || stage.name !== 'reviewing') {
      once(`verdict/${attempt}`, () => {
        const judged = items()
        return {
          type: 'verdict',
          ...about,
          attempt,
          count,
          approved: review.tally.approved,
          passed: judged.filter((_, at) => isApproved(review, at)),
          failed: judged.filter((_, at) => !isApproved(review, at)),
        }
      })
    }
  }
  if (stage.name === 'working' && stage.attempt === 2) once('rework', () => ({ type: 'rework', ...about }))
  if (stage.name === 'void') {
    once('void', () => ({
      type: 'void',
      ...about,
      reason:
        docket.first('refusal', (body) => body.award === award.id)?.body.reason ??
        'No majority of critics acknowledged it.',
    }))
  }
  // The award to a second researcher can overtake the ballots on the first one's "nothing found".
  if (stage.name === 'forfeited' && reviews.at(-1)?.work.body.count !== 0) {
    const released = docket.first('release', (body) => body.award === award.id)
    const undelivered = isSilent(docket, award, 1) ? 'it gave no sign of life' : 'it delivered nothing in time'
    const reason = reviews.length > 0 ? 'its work was rejected' : released ? 'it gave the task back' : undelivered
    once('forfeit', () => ({ type: 'forfeit', ...about, reason }))
  }
}

/** The claims of a finding or the sentences of a draft, each with the reason for its verdict so far. */
function judgedIn(docket: Docket, review: Reviewed, task: number): { text: string; reason: string }[] {
  if (task !== reportTask)
    return claimsOf(docket, review).map(({ text, reason, votes }) => {
      // Abstentions can decide a claim before the other ballots come, and then a count would be wrong by the end.
      const abstained =
        votes.abstain * 2 >= votes.panel ? votes.ballots.find(({ vote }) => vote === 'abstain') : undefined
      return { text, reason: abstained?.reason || reason }
    })
  const reasonOn = (at: number) =>
    votesOn(docket, review, at).ballots.find(({ vote }) => (vote === 'yes') === isApproved(review, at))?.reason ??
    'No majority approved it.'
  const draft = draftOf(docket, review.work)
  return (draft ? itemsOf(draft) : []).map(({ text }, at) => ({
    text,
    reason: reasonOn(at),
  }))
}

const isApproved = (review: Reviewed, at: number) => review.tally.items[at]?.verdict === 'approved'
