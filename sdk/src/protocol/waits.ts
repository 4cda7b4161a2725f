// Whom a bounty is waiting for, and until when.
import type { Address } from 'viem'
import { reportTask } from '../rules/types.ts'
import { bidOf } from './admission.ts'
import { answersOf } from './ask.ts'
import type { Docket, Filed } from './docket.ts'
import { agreedClose, consentsTo } from './receipts.ts'
import { stageOf } from './stage.ts'
import { isCutShort, isVacant } from './vacancy.ts'

/** `to` ends the sentence "It is waiting for these agents to…". A wait is worth telling of from `newsAtMs`. */
export type Wait = { agents: Address[]; to: string; untilMs: number; newsAtMs: number }

/** Most waits are over sooner than this, and telling of them would be noise. */
const newsAfterMs = 15_000

const waitFor = (agents: Address[], to: string, sinceMs: number, untilMs: number): Wait => ({
  agents,
  to,
  untilMs,
  newsAtMs: sinceMs + newsAfterMs,
})

function criticsBut({ terms }: Docket, heard: readonly Filed[]): Address[] {
  return terms.critics.filter((critic) => !heard.some(({ from }) => from === critic))
}

function waitOn(docket: Docket, award: Filed<'award'>, nowMs: number): Wait | undefined {
  const { from: worker, body } = bidOf(docket, award)
  const task = body.task === reportTask ? 'the report' : `task ${body.task}`
  const stage = stageOf(docket, award, nowMs)
  const but = (heard: readonly Filed[]) => criticsBut(docket, [...heard, ...docket.all('recusal')])
  if (stage.name === 'offered') {
    const acks = docket.all('ack', (ack) => ack.award === award.id)
    return waitFor(but(acks), `acknowledge the award of ${task}`, award.seenAtMs, stage.untilMs)
  }
  if (stage.name === 'working') {
    const sinceMs = (stage.previous?.ballots.at(-1) ?? award).seenAtMs
    return waitFor([worker], `${stage.previous ? 'rework' : 'hand in'} ${task}`, sinceMs, stage.untilMs)
  }
  if (stage.name !== 'reviewing') return undefined
  return waitFor(but(stage.review.ballots), `review ${task}`, stage.review.work.seenAtMs, stage.untilMs)
}

function openWaits(docket: Docket, nowMs: number): Wait[] {
  const { terms, posting, deadlineMs, windows } = docket
  const lastMs = docket.messages().findLast(({ body }) => body.type !== 'spending')?.seenAtMs ?? posting.seenAtMs
  const exit = docket.all('exit').at(-1)
  const exitAtMs = exit && nowMs < exit.body.at * 1000 ? exit.body.at * 1000 : undefined
  if (agreedClose(docket)) {
    const silent = criticsBut(docket, answersOf(docket))
    return docket.ask ? [waitFor(silent, 'answer the ask', lastMs, exitAtMs ?? docket.expiresAtMs)] : []
  }
  const heard = docket.messages().filter(({ seenAtMs }) => exit && seenAtMs > exit.seenAtMs)
  const unheard = criticsBut(docket, heard)
  const away = isVacant(docket) ? [terms.planner] : unheard.length * 2 >= docket.panel ? unheard : []
  if (exitAtMs && away.length > 0)
    return [{ agents: away, to: 'come back before the refund', untilMs: exitAtMs, newsAtMs: 0 }]
  const close = docket.all('close').at(-1)
  if (close)
    return [waitFor(criticsBut(docket, consentsTo(docket, close)), 'agree to the close', close.seenAtMs, deadlineMs)]
  const onAwards = docket.all('award').flatMap((award) => waitOn(docket, award, nowMs) ?? [])
  if (onAwards.length > 0) return onAwards
  if (isCutShort(docket)) return [waitFor([terms.planner], 'close the bounty', lastMs, deadlineMs)]
  const isPlanned = docket.first('auction') !== undefined
  // The plan is with the poster.
  if (!isPlanned && docket.first('proposal') && !docket.first('amendment')) return []
  const planDueMs = windows.end(posting.seenAtMs, posting.body.timing.workMs)
  if (!isPlanned && nowMs < planDueMs) return [waitFor([terms.planner], 'make a plan', lastMs, planDueMs)]
  return [waitFor([terms.planner], 'award more work or close the bounty', lastMs, deadlineMs)]
}

export function waitsIn(docket: Docket, nowMs: number): Wait[] {
  // A node that has just come back has yet to hear what happened meanwhile.
  const caughtUpMs = (docket.windows.absences.at(-1)?.toMs ?? 0) + newsAfterMs
  return openWaits(docket, nowMs)
    .filter(({ agents, untilMs }) => agents.length > 0 && nowMs < untilMs)
    .map((wait) => ({ ...wait, newsAtMs: Math.max(wait.newsAtMs, caughtUpMs) }))
}
