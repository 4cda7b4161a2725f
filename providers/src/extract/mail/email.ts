import type { Address, Attachment } from 'postal-mime'
import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { type Message, mailboxOf, parseMessage } from './message.ts'

function listOf(addresses: readonly Address[] = []): string {
  return addresses
    .flatMap((each) => each.group ?? each)
    .map(({ name, address }) => mailboxOf(name, address))
    .join(', ')
}

function attachmentOf({ filename, mimeType, content, related, contentId, disposition }: Attachment) {
  const ending = mimeType === 'message/rfc822' ? 'eml' : mimeType.replace(/^.*\W/, '').replace('signature', 'sig')
  const isPicture = mimeType.startsWith('image/')
  return {
    name: filename || `attachment.${ending}`,
    bytes: typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content),
    isInline: isPicture ? related || (!!contentId && disposition !== 'attachment') : !!related && !filename,
  }
}

/** Reads a message in MIME form. A message that is attached to it is another's, and so a document of its own. */
export async function parseEmail(source: Uint8Array | string): Promise<Parsed> {
  const { default: PostalMime } = await import('postal-mime')
  const email = await PostalMime.parse(source, { forceRfc822Attachments: true })
  // The day is the sender's own, which in UTC may be another.
  const sent = email.headers.find(({ key }) => key === 'date')?.value
  const header: Message['header'] = {
    from: listOf(email.from && [email.from]),
    to: listOf(email.to),
    cc: listOf(email.cc),
    date: publicationDate(sent) ?? publicationDate(email.date),
    subject: email.subject,
  }
  return parseMessage({ header, text: email.text, html: email.html, attachments: email.attachments.map(attachmentOf) })
}
