import type { FieldsData } from '@kenjiuno/msgreader'
import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { UnreadableError } from '../errors.ts'
import { inCodePage } from '../office/shown/codePages.ts'
import { decodeText } from '../text/decode.ts'
import { type Message, mailboxOf, parseMessage } from './message.ts'

/** The code page of Windows on which mail in some encoding is usually written. */
const systemPages: Record<number, number> = { 20866: 1251, 28592: 1250, 28595: 1251, 50220: 932, 50221: 932 }

/** Outlook keeps HTML as it came, or wrapped in RTF. A body that is RTF itself is handed on as a file. */
async function richBody({ bodyHtml, html, compressedRtf, internetCodepage }: FieldsData) {
  if (bodyHtml) return { html: bodyHtml }
  if (html) return { html: await decodeText(html, `cp${internetCodepage}`) }
  if (!compressedRtf) return {}
  const { decompressRTF } = await import('@kenjiuno/decompressrtf')
  const rtf = Buffer.from(decompressRTF([...compressedRtf]))
  if (!rtf.subarray(0, 200).includes('\\fromhtml1')) return { rtf }
  const { deEncapsulateSync } = await import('rtf-stream-parser')
  const decode = (bytes: Buffer, name: string) => inCodePage(bytes, Number(name.replace(/\D/g, '')))
  return { html: String(deEncapsulateSync(rtf, { decode, warn() {} }).text) }
}

/** Within a company, an address may be a path in Exchange's directory, which tells a reader nothing. */
const addressAmong = (...addresses: (string | undefined)[]) => addresses.find((address) => address?.includes('@'))

function headerOf(fields: FieldsData): Message['header'] {
  const recipients = (kind: string) =>
    (fields.recipients ?? [])
      .filter(({ recipType = 'to' }) => recipType === kind)
      .map(({ name, smtpAddress, email }) => mailboxOf(name, addressAmong(smtpAddress, email)))
      .join(', ')
  const sent = /^date:(.*)/im.exec(fields.headers ?? '')?.[1]
  return {
    from: mailboxOf(fields.senderName, addressAmong(fields.senderSmtpAddress, fields.senderEmail)),
    to: recipients('to'),
    cc: recipients('cc'),
    date: [sent, fields.clientSubmitTime, fields.messageDeliveryTime].map(publicationDate).find(Boolean),
    subject: fields.subject,
  }
}

/** Reads a message that Outlook saved. */
export async function parseOutlook(bytes: Uint8Array): Promise<Parsed> {
  const { default: library } = await import('@kenjiuno/msgreader')
  const open = (ansiEncoding?: string) => {
    const reader = new library.default(new DataView(bytes.buffer, bytes.byteOffset, bytes.length))
    reader.parserConfig = { ansiEncoding }
    return reader
  }
  // An older message names the encoding of its fields in one of them.
  const { messageCodepage, internetCodepage } = open().getFileData()
  const page = messageCodepage ?? internetCodepage ?? 0
  const reader = open(
    `cp${systemPages[page] ?? (/^(?:874|93[26]|949|950|125[0-8])$/.test(String(page)) ? page : 1252)}`,
  )
  const fields = reader.getFileData()
  if (fields.error) throw new UnreadableError('It is corrupt or incomplete.', 'Save it again from Outlook.')

  const { html, rtf } = await richBody(fields)
  const attachments = (fields.attachments ?? []).map((attachment) => {
    const isStored = attachment.innerMsgContent || attachment.dataId !== undefined
    const { fileName, content } = isStored ? reader.getAttachment(attachment) : { content: new Uint8Array() }
    const { pidContentId, attachmentHidden = false } = attachment
    return {
      name: fileName || attachment.fileNameShort || attachment.name || 'attachment',
      bytes: content,
      isInline: attachmentHidden || (!!pidContentId && !!html?.includes(`cid:${pidContentId}`)),
    }
  })
  if (rtf && !fields.body?.trim()) attachments.unshift({ name: 'body.rtf', bytes: rtf, isInline: false })
  return parseMessage({ header: headerOf(fields), text: fields.body, html, attachments })
}
