import { randomUUID } from 'node:crypto'
import type { Address } from 'postal-mime'
import type { Block, Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { blocksOf } from '../html/blocks.ts'
import { removeHidden } from '../html/clutter.ts'
import { parseDom } from '../html/dom.ts'
import { parsePlainText } from '../text/plainText.ts'
import { type Header, headerAt, headerBlocks, metadataOf } from './headers.ts'
import { isAttribution, parseThread } from './thread.ts'

function listOf(addresses: readonly Address[] = []): string {
  return addresses
    .flatMap((each) => each.group ?? each)
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
    .join(', ')
}

/** HTML mail quotes in a `<blockquote>`, or appends the earlier message under its header. */
async function htmlBlocks(html: string): Promise<Block[]> {
  const { body } = await parseDom(html)
  removeHidden(body)
  const edge = randomUUID()
  for (const quote of body.querySelectorAll('blockquote')) {
    const { parentElement } = quote
    if (!parentElement || parentElement.closest('blockquote') || parentElement.closest('td')) continue
    const mark = quote.cloneNode(false)
    mark.textContent = edge
    quote.replaceWith(mark, quote.cloneNode(true), mark.cloneNode(true))
  }
  const blocks = blocksOf(body)
  const lines = blocks.map(({ text }) => text)
  let [isInQuote, isInHistory] = [false, false]
  return blocks.flatMap((block, at): Block[] => {
    if (block.text === edge) {
      isInQuote = !isInQuote
      return []
    }
    const isLeadIn = isAttribution(block.text)
    isInHistory ||= !isInQuote && (headerAt(lines, at) !== undefined || (isLeadIn && lines[at + 1] !== edge))
    return [isInQuote || isInHistory || isLeadIn ? { ...block, level: undefined, quoted: true } : block]
  })
}

/** Reads a message in MIME form. Its plain text is preferred to its HTML, which says the same. */
export async function parseEmail(source: Uint8Array | string): Promise<Parsed> {
  const { default: PostalMime } = await import('postal-mime')
  const email = await PostalMime.parse(source)
  // The day is the sender's own, which in UTC may be another.
  const sent = email.headers.find(({ key }) => key === 'date')?.value
  const header: Header = {
    from: listOf(email.from && [email.from]),
    to: listOf(email.to),
    cc: listOf(email.cc),
    date: publicationDate(sent) ?? publicationDate(email.date),
    subject: email.subject,
  }
  const parsed =
    email.text?.trim() || !email.html
      ? await parseThread((email.text ?? '').replace(/\r\n?/g, '\n'), parsePlainText, header)
      : { ...metadataOf(header), blocks: [...headerBlocks(header), ...(await htmlBlocks(email.html))] }
  const names = email.attachments.flatMap(({ filename, related }) =>
    related ? [] : (filename ?? 'one without a name'),
  )
  const warning = `Its attachments were not read: ${names.slice(0, 10).join(', ')}. Save them as files of their own.`
  return { ...parsed, warnings: names.length > 0 ? [warning] : [] }
}
