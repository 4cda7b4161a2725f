// Who may say what, and how often. Together these rules bound the size of a docket.
import type { Address, Hex } from 'viem'
import { askProblem } from '../rules/ask.ts'
import { bountyId } from '../rules/digests.ts'
import { termsProblem } from '../rules/terms.ts'
import { type Network, reportTask } from '../rules/types.ts'
import type { Body, MessageType } from './bodies.ts'
import { Docket, type Filed } from './docket.ts'
import { isType, type Message, termsOf } from './message.ts'

export const maxNotices = 64
const maxCloses = 64
/** Each notice is twice as long as the last, so no bounty lasts for this many. */
const maxExits = 32

/** Starts a docket from the poster's terms, or says what is wrong with them. */
export function openDocket(network: Network, message: Filed): Docket | string {
  if (!isType(message, 'terms')) return 'a bounty starts with its terms'
  const terms = termsOf(message.body, message.version)
  if (message.from !== terms.poster) return 'only the poster signs the terms'
  if (bountyId(network, terms) !== message.bounty) return 'the terms are those of another bounty'
  const docket = new Docket(network, message)
  if (new Set(docket.principals).size < docket.principals.length) return 'one key holds two roles'
  return termsProblem(terms) ?? (docket.ask && askProblem(docket.ask.terms)) ?? docket
}

/** The messages that must be filed before this one. */
function referencesOf(body: Body): [MessageType, Hex][] {
  switch (body.type) {
    case 'bid':
    case 'pass':
      return [['auction', body.auction]]
    case 'award':
      return [body.bid, ...body.field.map(({ bid }) => bid)].map((id) => ['bid', id])
    case 'ack':
    case 'refusal':
    case 'work':
    case 'release':
    case 'silence':
      return [['award', body.award]]
    case 'spending':
      return body.hiredBy ? [['award', body.hiredBy]] : []
    case 'ballot':
      return [['work', body.work]]
    case 'close':
      return body.awards.flatMap(({ award, reviews }): [MessageType, Hex][] => [
        ['award', award],
        ...reviews.flatMap(({ work, ballots }): [MessageType, Hex][] => [
          ['work', work],
          ...ballots.map((id): [MessageType, Hex] => ['ballot', id]),
        ]),
      ])
    case 'consent':
      return [['close', body.close]]
    default:
      return []
  }
}

/** These messages, and all that they refer to. */
export function withReferences(docket: Docket, messages: readonly Filed[]): Filed[] {
  const found = new Set(messages)
  for (const { body } of found) for (const [type, id] of referencesOf(body)) found.add(docket.get(type, id))
  return [...found]
}

/** A `surplus` message is sound, but its signer has sent as many of its kind as it may. */
export type Admission =
  | { type: 'admit' }
  | { type: 'surplus' }
  | { type: 'missing'; ids: Hex[] }
  | { type: 'refuse'; reason: string }

export function admit(docket: Docket, message: Message): Admission {
  if (message.bounty !== docket.bounty) return { type: 'refuse', reason: 'it belongs to another bounty' }
  if (docket.find(message.id)) return { type: 'refuse', reason: 'it is filed already' }
  const references = referencesOf(message.body)
  const ids = references.map(([, id]) => id).filter((id) => !docket.find(id))
  if (ids.length > 0) return { type: 'missing', ids }
  if (references.some(([type, id]) => docket.find(id)?.body.type !== type)) {
    return { type: 'refuse', reason: 'it refers to the wrong kind of message' }
  }
  if (!authors(docket, message.body).includes(message.from)) {
    return { type: 'refuse', reason: `its signer may not send this ${message.body.type}` }
  }
  if (!isCoherent(docket, message.body)) return { type: 'refuse', reason: 'it does not fit the bounty' }
  const slot = slotOf(message.body)
  const earlier = docket.all(message.body.type, (body, from) => from === message.from && slotOf(body) === slot)
  return { type: earlier.length < (perSlot[message.body.type] ?? 1) ? 'admit' : 'surplus' }
}

export function bidOf(docket: Docket, award: Message<'award'>): Filed<'bid'> {
  return docket.get('bid', award.body.bid)
}

function authors(docket: Docket, body: Body): readonly Address[] {
  const { poster, planner, critics } = docket.terms
  switch (body.type) {
    case 'terms':
      return []
    case 'amendment':
    case 'exit':
      return [poster]
    case 'stop':
      // An asker that saw which way the evidence goes could bury the answer.
      return docket.ask ? [] : [poster]
    case 'proposal':
    case 'auction':
    case 'award':
    case 'close':
      return [planner]
    case 'bid':
    case 'pass':
      return docket.get('auction', body.auction).body.invited.filter((worker) => docket.mayHire(worker))
    case 'work':
    case 'release':
      return [bidOf(docket, docket.get('award', body.award)).from]
    case 'ack':
    case 'refusal':
    case 'recusal':
    case 'vacancy':
    case 'silence':
    case 'ballot':
    case 'consent':
    case 'answer':
      return critics
    case 'spending':
      return body.hiredBy ? [bidOf(docket, docket.get('award', body.hiredBy)).from] : [planner, ...critics]
    case 'notice':
      return docket.posting.body.librarians
    case 'settled':
      return [poster, planner, ...critics]
  }
}

function isCoherent(docket: Docket, body: Body): boolean {
  switch (body.type) {
    case 'auction': {
      const tasks = body.lots.map(({ task }) => task)
      const distinct = tasks.every((task, at) => task <= docket.terms.maxTasks && tasks.indexOf(task) === at)
      return distinct && (!tasks.includes(reportTask) || (tasks.length === 1 && !docket.ask))
    }
    case 'bid':
      return docket
        .get('auction', body.auction)
        .body.lots.some(({ task, claims }) => task === body.task && claims === body.claims)
    case 'pass':
      return docket.get('auction', body.auction).body.lots.some(({ task }) => task === body.task)
    case 'award':
      return body.index < docket.terms.maxAwards
    case 'ballot': {
      const work = docket.get('work', body.work).body
      return work.award === body.award && work.attempt === body.attempt
    }
    case 'answer':
      return body.ask === docket.ask?.id && body.registry === docket.ask.registry
    default:
      return true
  }
}

/** A signer sends one message of a type per slot, or as many as `perSlot` says. */
function slotOf(body: Body): string {
  switch (body.type) {
    case 'auction':
      return `${body.round}`
    case 'bid':
    case 'pass':
      return `${body.task}`
    case 'award':
      return `${body.index}`
    case 'ack':
    case 'refusal':
    case 'release':
      return body.award
    case 'work':
    case 'silence':
    case 'ballot':
      return `${body.award}/${body.attempt}`
    case 'spending':
      return `${body.serial}`
    case 'consent':
      return body.close
    default:
      return ''
  }
}

const perSlot: Partial<Record<MessageType, number>> = { notice: maxNotices, close: maxCloses, exit: maxExits }
