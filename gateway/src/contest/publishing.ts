// Publishes contests under the gateway's spending cap, and sees each through to its payout.
import { hash } from 'node:crypto'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { shortId } from '@scholar-swarm/host'
import type { Contests, Draft } from '@scholar-swarm/host/contest'
import { prizesOf } from '@scholar-swarm/host/contest'
import { InputError, messageOf } from '@scholar-swarm/sdk'
import { type ContestResult, totalPrizes } from '@scholar-swarm/sdk/contest'
import pLimit from 'p-limit'
import { capWindowMs } from '../callers/cap.ts'
import type { Gateway } from '../callers/gateway.ts'
import { Refusal } from '../callers/refusal.ts'
import { openPublications, type Publication } from './publications.ts'

/** On the embedded swarm, each may start a process for every judge. */
const maxRunning = 8
const scoresPollMs = 2000
const retryMs = 30_000

type Context = { gateway: Gateway; contests: Contests; warn(message: string): void; signal: AbortSignal }

/** The publisher has until the register is due to give the scores that it promised. */
function awaitsScores({ phase, phaseEndsAt = '', conditions }: ContestResult): boolean {
  const isEarly = phase === 'upcoming' || phase === 'entering'
  return (
    !!conditions.decision.technicalScore &&
    (isEarly || (phase === 'registering' && Date.now() < Date.parse(phaseEndsAt)))
  )
}

export type Publishing = ReturnType<typeof publishingOf>

export function publishingOf({ gateway, contests, warn, signal }: Context) {
  const { all, save } = openPublications(join(gateway.folder, 'contests.json'))
  const find = (matches: (publication: Publication) => boolean) => all.values().find(matches)
  const running = () => [...all].filter(({ contest, refund }) => contest && refund === undefined)
  const inTurn = pLimit(1)
  const followers: Promise<void>[] = []

  // As with a bounty, the prizes count in full until the refund is known.
  gateway.cap.share(() => {
    const counted = new Set([...running(), ...all.values().filter(({ atMs }) => Date.now() - atMs < capWindowMs)])
    return [...counted].reduce((sum, { prizes, refund }) => sum + BigInt(prizes) - BigInt(refund ?? 0), 0n)
  })

  async function seeThrough(publication: Publication, contest: string): Promise<void> {
    while (publication.refund === undefined && !signal.aborted) {
      try {
        while (!publication.scores && awaitsScores(await contests.result(contest, { signal })))
          await sleep(scoresPollMs, undefined, { signal })
        const { result } = await contests.follow(contest, { scores: publication.scores ?? 'none', signal })
        publication.refund = result.refund ?? '0'
        save()
      } catch (error) {
        if (signal.aborted) return
        warn(`Contest ${shortId(contest)} is held up, and will be tried again: ${messageOf(error)}`)
        // The embedded chain was made anew, and the escrow went with the old one.
        if (error instanceof InputError && error.name === 'Contest.UnknownContestError' && contests.playMoney) {
          all.delete(publication)
          return save()
        }
        await sleep(retryMs, undefined, { signal }).catch(() => {})
      }
    }
  }

  function reserve(draft: Draft, request: string): Publication {
    const prizes = totalPrizes({ prizes: prizesOf(draft, contests.token) })
    if (running().length >= maxRunning)
      throw new Refusal('Busy', `${maxRunning} contests are running already.`, 'Wait for one to be settled.')
    gateway.cap.require(prizes, 'Lower the prizes, or have the operator raise --cap.')
    const publication = { request, keys: [], prizes: `${prizes}`, atMs: Date.now() }
    all.add(publication)
    return publication
  }

  /** The earlier publication that this request repeats: by its key, or because those conditions still take entries. */
  async function repeated(request: string, key?: string): Promise<Publication | undefined> {
    const keyed = key === undefined ? undefined : find(({ keys }) => keys.includes(key))
    if (keyed && keyed.request !== request)
      throw new Refusal('KeyReused', 'This idempotency key was used for another request.', 'Use a new key.')
    const last = keyed ?? [...all].findLast((publication) => publication.request === request)
    if (keyed || !last?.contest) return last
    const { phase } = await contests.result(last.contest, { signal })
    return phase === 'upcoming' || phase === 'entering' ? last : undefined
  }

  async function publish(draft: Draft, key?: string): Promise<{ result: ContestResult; replayed: boolean }> {
    const request = hash('sha256', JSON.stringify(draft))
    const earlier = await repeated(request, key)
    const publication = earlier ?? reserve(draft, request)
    if (key !== undefined && !publication.keys.includes(key)) publication.keys.push(key)
    save()
    if (publication.contest) return { result: await contests.result(publication.contest, { signal }), replayed: true }
    try {
      const { result } = await contests.activate(draft, { signal })
      publication.contest = result.contest
      followers.push(seeThrough(publication, result.contest))
      return { result, replayed: false }
    } catch (error) {
      // After any other failure the escrow may yet be mined, so it goes on counting, and a retry finishes it.
      if (error instanceof InputError && !earlier) all.delete(publication)
      throw error
    } finally {
      save()
    }
  }

  /** Scores and the reviewer's decisions steer money, so callers may give them only where the cap has covered it. */
  function own(id: string): Publication {
    const publication = find(({ contest }) => contest === id.toLowerCase())
    if (publication) return publication
    throw new Refusal(
      'NotFound',
      'This gateway published no such contest.',
      'For any other, use `scholar-swarm contest`.',
    )
  }

  for (const publication of running()) followers.push(seeThrough(publication, publication.contest ?? ''))

  return {
    own,
    publish: (draft: Draft, key?: string) => inTurn(publish, draft, key),

    async score(id: string, scores: number[]): Promise<ContestResult> {
      const publication = own(id)
      const result = await contests.result(id, { signal })
      if (`${publication.scores}` === `${scores}`) return result
      if (publication.scores || result.phase !== 'registering' || !awaitsScores(result)) {
        const fix =
          'Give them once, while the phase is "registering", and only if the conditions name a technicalScore.'
        throw new Refusal('BadRequest', 'The contest is not waiting for technical scores.', fix)
      }
      if (scores.length !== result.entries.length)
        throw new Refusal(
          'BadRequest',
          `The contest has ${result.entries.length} entries.`,
          'Give one score for each, in order.',
        )
      publication.scores = scores
      save()
      return result
    },

    /** Resolves, after `signal` has aborted, once the judges have been stopped. */
    stopped: async () => void (await Promise.all(followers)),
  }
}
