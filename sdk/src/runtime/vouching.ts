import type { Address } from 'viem'
import type { Message } from '../protocol/message.ts'

const maxVouchedBytes = 8 * 1024 * 1024

/**
 * A liar can show each node another version of a message, so that none has room for the one that the others go by. So
 * a surplus message is filed if the planner or a critic passes it on, out of an allowance of their own.
 */
export function vouching(): (sender: Address | undefined, message: Message) => boolean {
  const vouchedBytes = new Map<Address, number>()
  return (sender, message) => {
    if (!sender || sender === message.from) return false
    const spent = (vouchedBytes.get(sender) ?? 0) + JSON.stringify(message).length
    vouchedBytes.set(sender, spent)
    return spent <= maxVouchedBytes
  }
}
