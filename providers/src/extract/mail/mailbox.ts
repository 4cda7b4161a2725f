import { containerLimits } from '../containers/limits.ts'
import type { Parsed } from '../content.ts'
import { UnreadableError } from '../errors.ts'
import { mailboxSeparator } from '../text/recognise.ts'

/** Parts a mailbox into its messages. They are numbered with five digits, so that none is named like a year. */
export function parseMailbox(bytes: Uint8Array): Parsed {
  const [, ...messages] = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    .toString('latin1')
    .replace(/^\xEF\xBB\xBF/, '')
    .split(mailboxSeparator)
  if (messages.length > containerLimits.files) {
    const limit = containerLimits.files.toLocaleString('en')
    throw new UnreadableError(`It holds more than the limit of ${limit} messages.`, 'Export it in parts.')
  }
  const members = messages.map((message, at) => ({
    name: `${String(at + 1).padStart(5, '0')}.eml`,
    bytes: Buffer.from(message.replace(/^>(?=>*From )/gm, ''), 'latin1'),
  }))
  return { blocks: [], members }
}
