import { randomUUID } from 'node:crypto'
import { cleanLine, shorten } from '../clean.ts'
import type { Block, Member, Parsed } from '../content.ts'
import { blocksOf } from '../html/blocks.ts'
import { parseShown } from '../html/shown.ts'
import { parsePlainText } from '../text/plainText.ts'
import { type Header, headerAt, headerBlocks, metadataOf } from './headers.ts'
import { isAttribution, parseThread } from './thread.ts'

/** A message, however it was saved. `isInline` marks a picture that its body shows. */
export type Message = { header: Header; text?: string; html?: string; attachments: (Member & { isInline: boolean })[] }

/** What a message's plain text loses or garbles, though its HTML shows it. */
const richMarkup = /<(?:s|del|strike|sup|table|input)[\s>]|line-through|vertical-align: *super/i
const signature = /\.(?:p7s|sig)$|^signature\.asc$/i
/** A smaller picture in a body is a logo or an icon. */
const minFigureBytes = 30_000

export function mailboxOf(name: string | undefined, address: string | undefined): string {
  return name && address && name !== address ? `${name} <${address}>` : name || address || ''
}

/** HTML mail quotes in a `<blockquote>`, or appends the earlier message under its header. */
async function parseHtmlBody(html: string): Promise<Parsed> {
  const { document, warnings } = await parseShown(html)
  const { body } = document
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
  const voiced = blocks.flatMap((block, at): Block[] => {
    if (block.text === edge) {
      isInQuote = !isInQuote
      return []
    }
    const isLeadIn = isAttribution(block.text)
    isInHistory ||= !isInQuote && (headerAt(lines, at) !== undefined || (isLeadIn && lines[at + 1] !== edge))
    return [isInQuote || isInHistory || isLeadIn ? { ...block, level: undefined, quoted: true } : block]
  })
  return { blocks: voiced, warnings }
}

/** Reads a message's header and body, and hands on its attachments. Plain text is preferred, since it marks quotations best. */
export async function parseMessage({ header, text = '', html, attachments }: Message): Promise<Parsed> {
  const rich = html && (!text.trim() || richMarkup.test(html)) && (await parseHtmlBody(html))
  const parsed = rich
    ? { ...rich, ...metadataOf(header), blocks: [...headerBlocks(header), ...rich.blocks] }
    : await parseThread(text.replace(/\r\n?/g, '\n'), parsePlainText, header)
  const hasFigures = attachments.some(({ isInline, bytes }) => isInline && bytes.length >= minFigureBytes)
  const unseen = 'The pictures in its body were not read. If one holds text, save it as a file of its own.'
  return {
    ...parsed,
    warnings: [...(parsed.warnings ?? []), ...(hasFigures ? [unseen] : [])],
    members: attachments
      .filter(({ isInline, name }) => !isInline && !signature.test(name))
      .map(({ name, bytes }) => ({ name: shorten(cleanLine(name.replace(/[/\\]/g, '-')), 255), bytes })),
  }
}
