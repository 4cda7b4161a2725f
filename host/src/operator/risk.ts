// A poster can name critics that it controls, who leave good work unpaid and marked. This bounds what that can cost.
import type { Policy } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import type { NodeSettings } from '../config/network.ts'
import type { Book } from './book.ts'

/** Those of two whole bounties. */
const usualUnpaidTasks = 16

type Price = NonNullable<Policy['price']>
type Risking = { book: Book; settings: NodeSettings; playMoney: boolean; trusted(): Address[] }

/** Passes where `price` would bid, once too much is at stake under panels of which the node knows no majority. */
export function withinRisk(price: Price, { book, settings, playMoney, trusted }: Risking): Price {
  const most = settings.unpaidTasks ?? (playMoney ? undefined : usualUnpaidTasks)
  if (most === undefined) return price
  return (asked, offer, under) => {
    const priced = price(asked, offer, under)
    if (typeof priced !== 'bigint' || priced > offer.priceCap) return priced
    const known = [...trusted(), ...(settings.critics ?? [])]
    if (under.critics.filter((critic) => known.includes(critic)).length * 2 > under.critics.length) return priced
    if (book.venturedWithin(24) + 1 > most) {
      return {
        pass: `It risks at most ${most} unpaid tasks a day under critics that it does not know. Choose them with \`scholar-swarm trust\`, or raise unpaidTasks.`,
      }
    }
    book.venture(under.bounty)
    return priced
  }
}
