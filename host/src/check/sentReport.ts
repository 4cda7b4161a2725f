// The sentences of a report that was sent as a file.
import { binaryFormat, type Content, decodeText, extract } from '@scholar-swarm/providers/documents'
import { InputError, SwarmError } from '@scholar-swarm/sdk'
import { findSentences } from './citations.ts'
import { maxReportLength } from './rows.ts'

export type SentFile = { name: string; bytes: Uint8Array }

const maxSentences = 2000
const formats = 'Give a report in Markdown, Word, PDF or plain text.'

/** Brackets and addresses stay as they are, since they may be citations. */
const escaped = (text: string) => text.replace(/[\\*`<]|^[#>]/g, '\\$&')

function markdownOf({ passages }: Content): string {
  const blocks = passages.flatMap(({ text, heading = '' }, at) => [
    ...(heading && heading !== passages[at - 1]?.heading ? [`## ${escaped(heading.split(' > ').at(-1) ?? '')}`] : []),
    ...text.split('\n').map(escaped),
  ])
  return blocks.join('\n\n')
}

async function textOf({ name, bytes }: SentFile, signal: AbortSignal): Promise<string> {
  const text = binaryFormat(bytes, name) || /\.x?html?$/i.test(name) ? undefined : await decodeText(bytes)
  if (text !== undefined && !text.includes('\0')) return text
  const { documents } = await extract(bytes, { name, signal, ocr: {} }).catch((cause) => {
    if (!(cause instanceof SwarmError)) throw cause
    throw new InputError(`${name} cannot be read. ${cause.message}`, { fix: cause.fix, cause })
  })
  return documents.map(markdownOf).join('\n\n')
}

export async function sentencesOf(report: SentFile, signal: AbortSignal) {
  const tooLong = (limit: string) =>
    new InputError(`${report.name} has more than ${limit}.`, { fix: 'Split it into parts.' })
  const text = await textOf(report, signal)
  if (text.length > maxReportLength) throw tooLong(`${maxReportLength.toLocaleString('en')} characters`)
  const sentences = (await findSentences(text)).filter((each) => /[\p{L}\p{N}]/u.test(each.text))
  if (sentences.length > maxSentences) throw tooLong(`${maxSentences.toLocaleString('en')} sentences`)
  if (sentences.length === 0) throw new InputError(`${report.name} has no sentence to check.`, { fix: formats })
  return sentences
}
