// From what a role asks and what its operator allows to a bid or a pass.
import { z } from 'zod'
import type { Models } from '../ports/models.ts'
import type { Docket } from '../protocol/docket.ts'
import type { Offer, Researcher, Synthesizer } from '../roles/roles.ts'
import { limits } from '../rules/terms.ts'
import type { Runtime } from '../runtime/runtime.ts'
import type { JobOutput } from '../steps/jobs.ts'
import { cannotAttest } from './attestedWork.ts'
import { checked } from './checked.ts'
import { declinesTerms, goingRate, type Policy } from './policy.ts'

type Bidder = { role: Researcher | Synthesizer; policy: Policy; models: Models }

/** A search goes to each of the bounty's librarians. */
function searchPriceOf({ host }: Runtime, { posting }: Docket): bigint {
  return posting.body.librarians.reduce((sum, each) => sum + BigInt(host.roster.get(each)?.searchPrice ?? 0), 0n)
}

/** The going rate comes first, so that a role that asks for a share of the cap follows the work and not the budget. */
async function askRole(role: Bidder['role'], offer: Offer): Promise<bigint | undefined> {
  const askAt = (priceCap: bigint) =>
    checked('bid', z.bigint().nonnegative().optional(), role.bid(structuredClone({ ...offer, priceCap })))
  const rate = offer.cost ? goingRate(offer.cost) : offer.priceCap
  return (rate < offer.priceCap ? await askAt(rate) : undefined) ?? askAt(offer.priceCap)
}

/** Each bid adds to the load that the next is priced at. A price above the cap could not win, so it is a pass. */
export async function priceOffers(
  runtime: Runtime,
  { role, policy, models }: Bidder,
  docket: Docket,
  lots: Omit<Offer, 'load'>[],
): Promise<JobOutput<'bid'>> {
  const { bounty } = docket
  const searchPrice = (role.role === 'researcher' && searchPriceOf(runtime, docket)) || undefined

  async function priceOf(offer: Offer): Promise<bigint | { pass: string; needs?: bigint }> {
    const refusal = declinesTerms(policy, docket) ?? cannotAttest(docket, models) ?? policy.unavailable?.(offer.load)
    if (refusal) return { pass: refusal }
    // Carrying earlier claims over takes no role and no model.
    if (offer.priceCap === 0n && docket.posting.body.carries) return 0n
    const asked = await askRole(role, offer)
    const isUncovered = offer.cost !== undefined && offer.cost > offer.priceCap
    const wanted = asked ?? (isUncovered ? offer.cost : undefined)
    if (wanted === undefined) return { pass: 'Its role chose not to bid.' }
    const price = policy.price?.(wanted, offer, { bounty, critics: docket.terms.critics }) ?? wanted
    if (typeof price !== 'bigint') return { ...price, needs: isUncovered ? offer.cost : undefined }
    return price > offer.priceCap ? { pass: 'Its price is above the cap.', needs: price } : price
  }

  const answers: JobOutput<'bid'> = []
  const { load } = runtime
  for (const lot of lots) {
    const open = answers.filter((answer) => typeof answer === 'string').length
    const cost = policy.cost?.({ claims: lot.claims, whole: lot.task?.whole, searchPrice })
    const price = await priceOf({
      ...lot,
      load: load + open,
      ...(searchPrice && { searchPrice }),
      ...(cost && { cost }),
    })
    if (typeof price === 'bigint') {
      answers.push(`${price}`)
      continue
    }
    policy.onPass?.(bounty, price.pass)
    answers.push(price.needs && price.needs <= limits.budget ? { needs: `${price.needs}` } : null)
  }
  return answers
}
