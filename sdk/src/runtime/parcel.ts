// What a node keeps of a private bounty that is over, for a poster that is away: the ciphertext, and no key.
import type { Address, Hex } from 'viem'
import type { Card } from '../protocol/card.ts'
import type { Docket } from '../protocol/docket.ts'
import type { Courier } from './courier.ts'
import type { Entry } from './entries.ts'

export function packParcel(docket: Docket, cards: ReadonlyMap<Address, Card>, courier: Courier): Entry[] {
  return [
    ...docket.messages().map((message): Entry => ({ type: 'message', message })),
    ...cards.values().map((card): Entry => ({ type: 'card', card })),
    { type: 'parcel', owed: courier.wantedBy(docket.terms.poster).map(({ id }) => id) },
  ]
}

export function sendParcel(docket: Docket, owed: readonly Hex[], courier: Courier): void {
  const messages = new Set(owed.flatMap((id) => docket.find(id) ?? []))
  courier.update({ shares: new Map([[docket.terms.poster, messages]]), keyHolders: new Set() })
}
