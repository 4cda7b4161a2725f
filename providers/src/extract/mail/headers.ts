import { cleanLine, shorten } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'

export type Header = Partial<Record<'from' | 'to' | 'cc' | 'date' | 'subject', string>>

/** As mail programs print them, in English, German, French, Spanish and Italian. */
const labels = {
  from: /^(?:From|FROM|Von|De|Da)$/,
  to: /^(?:To|TO|An|À|Para|A)$/,
  cc: /^C[cC]$/,
  date: /^(?:Date|DATE|Sent|Datum|Gesendet|Envoyé|Fecha|Enviado(?: el)?|Data|Inviato)$/,
  subject: /^(?:Subject|SUBJECT|Betreff|Objet|Asunto|Oggetto)$/,
}
const field = /^\*{0,2}(\p{Lu}[\p{L} -]{0,20}?) ?:\*{0,2}\s+(\S.*)$/u
const maxFields = 20

function fieldOf(line: string): { name?: keyof Header; value: string } | undefined {
  const [, label, value] = field.exec(line.trim()) ?? []
  if (!label || !value) return undefined
  return { name: (Object.keys(labels) as (keyof Header)[]).find((name) => labels[name].test(label)), value }
}

/** The header that starts at a line, if one does. A journey has From, To and Date too, but no subject or address. */
export function headerAt(lines: readonly string[], start: number): { header: Header; end: number } | undefined {
  const header: Header = {}
  let end = start
  let last: keyof Header | undefined
  for (let at = start; at < Math.min(lines.length, start + maxFields); at++) {
    const line = lines[at] ?? ''
    const { name, value } = fieldOf(line) ?? {}
    if (name && header[name] === undefined) header[name] = value
    else if (last && !value && /^\s+\S/.test(line) && (last !== 'subject' || !header.date)) header[last] += line
    else if (at === start || !value || name) break
    else continue
    last = name ?? last
    end = at + 1
  }
  const isMail = header.from && (header.subject || header.from.includes('@')) && Object.keys(header).length >= 3
  return isMail ? { header, end } : undefined
}

/** The sender's name, or else the address. */
function senderOf(from = ''): string | undefined {
  const line = shorten(cleanLine(from), 200)
  const name = line.replace(/ ?[<[(][^<[(]*@.*$/, '').replace(/^"(.*)"$/, '$1')
  return name || line.replace(/[<>]/g, '') || undefined
}

export function metadataOf({ from, date, subject }: Header): Pick<Parsed, 'title' | 'author' | 'publishedAt'> {
  return { title: subject && cleanLine(subject), author: senderOf(from), publishedAt: publicationDate(date) }
}

export function headerBlocks({ from, to, cc, date, subject }: Header): Block[] {
  return Object.entries({ From: from, To: to, Cc: cc, Date: date, Subject: subject }).flatMap(([label, value]) =>
    value ? { text: `${label}: ${value}` } : [],
  )
}
