// Only a close, signed by the planner and most critics, releases an escrow before its deadline. Someone who holds all their
// keys and journals, as a home does for its embedded swarm, can so end at once what an earlier release left unfinished.
import { type Hex, zeroHash } from 'viem'
import { abstention } from '../answer/value.ts'
import { hashJson } from '../crypto/hash.ts'
import type { Wallet } from '../crypto/wallet.ts'
import type { Ledger } from '../ports/ledger.ts'
import type { Journal } from '../ports/storage.ts'
import { admit, openDocket } from '../protocol/admission.ts'
import { answersOf, signedAnswer } from '../protocol/ask.ts'
import type { Docket } from '../protocol/docket.ts'
import { agreedClose, hashListing, listingOf, receiptsOf } from '../protocol/receipts.ts'
import { answerDigest } from '../rules/ask.ts'
import { consentDigest } from '../rules/digests.ts'
import { closeDigest } from '../rules/v1.ts'
import { readEntries, writeEntries } from '../runtime/entries.ts'

const details = hashJson('ended by an upgrade')

type Agent = { wallet: Wallet; journal: Journal }
type Poster = { ledger: Ledger; journal: Journal; signal: AbortSignal }

function messagesIn(journal: Journal, bounty: Hex) {
  return readEntries(journal, bounty).flatMap((entry) => (entry.type === 'message' ? [entry.message] : []))
}

/** A ballot may have been cast just before the stop, and never have reached the poster. */
function gather(docket: Docket, journal: Journal, agents: readonly Agent[]): void {
  for (const message of agents.flatMap((agent) => messagesIn(agent.journal, docket.bounty))) {
    if (admit(docket, message).type !== 'admit') continue
    docket.file(message)
    writeEntries(journal, docket.bounty, [{ type: 'message', message }])
  }
}

async function close(docket: Docket, agents: readonly Agent[], { ledger, signal }: Poster): Promise<void> {
  const { network, bounty, terms, ask } = docket
  const walletAt = (address: string) => agents.find(({ wallet }) => wallet.address === address)?.wallet
  const planner = walletAt(terms.planner)
  const critics = terms.critics.flatMap((address) => walletAt(address) ?? [])
  if (!planner || critics.length < docket.panel) return
  if ((await ledger.now({ signal })) >= terms.deadline + terms.graceSeconds) return

  if (!agreedClose(docket) && (await ledger.escrow(bounty, { signal })).state === 'open') {
    // Work that was cut off is left out, so that nobody is marked down for it.
    const listing = listingOf(docket).filter(({ reviews }) => reviews.some(({ ballots }) => ballots.length > 0))
    const digest = closeDigest(network, { bounty, receipts: hashListing(docket, listing), details })
    const consent = consentDigest(network, { close: digest, details })
    const consents = critics.map((wallet, critic) => ({ critic, details, signature: wallet.sign(consent) }))
    await ledger.settle(
      terms,
      receiptsOf(docket, listing),
      { details, signature: planner.sign(digest), consents },
      { signal },
    )
  }
  if (!ask || (await ledger.asks.state(ask.id, { signal })).remaining === 0n) return
  const answers = critics.map((wallet, critic) => {
    const given = answersOf(docket).find(({ from }) => from === wallet.address)
    if (given) return signedAnswer(docket, given)
    const answer = { value: abstention, evidence: zeroHash, payee: wallet.address, details }
    const digest = answerDigest({ chainId: network.chainId, registry: ask.registry }, { ...answer, ask: ask.id })
    return { ...answer, critic, signature: wallet.sign(digest) }
  })
  await ledger.asks.settle(ask.terms, answers, { signal })
}

/**
 * Pays for the approved work of each bounty in a poster's journal that an earlier release began, and refunds the rest.
 * `openAgents` is called only if there is one. The poster, once it starts, finds them closed and writes their reports.
 */
export async function closeRetired(poster: Poster, openAgents: () => Agent[]): Promise<void> {
  const { ledger, journal } = poster
  let agents: Agent[] | undefined
  for (const bounty of journal.bounties()) {
    const [posting, ...rest] = messagesIn(journal, bounty)
    const docket = posting && openDocket(ledger.network, posting)
    if (typeof docket !== 'object' || !docket.isRetired) continue
    for (const message of rest) docket.file(message)
    agents ??= openAgents()
    gather(docket, journal, agents)
    await close(docket, agents, poster)
  }
}
