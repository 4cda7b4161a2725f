// What is known of a passage that is a mail, whether it has a file to itself or stands in a thread.
import type { Passage } from '@scholar-swarm/sdk'
import type { Statement } from '../../evidence/statements.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import type { Inquiry } from './inquiry.ts'

/** The readers head each message of a thread in this way. */
const messageHeading = /(?:^|> )([^>]*), from [^>]+, (\d{4}-\d\d-\d\d)$/
const replyMarks = /^(?:(?:re|fwd?|aw):\s*)+/i

export const isHeaderLine = (line: string) => /^(?:From|To|Cc|Bcc|Date|Sent|Subject): /.test(line)

/** A mail's subject, which its replies share, and its date. */
export function mailOf({ heading = '', source, text }: Passage): { thread: string; date: string } | undefined {
  const isMail = /\.(?:eml|msg)$/i.test(source.id) || /^From: .*\n(?:.*\n){0,3}Subject: /.test(text)
  const [, subject, date] = messageHeading.exec(heading) ?? (isMail ? ['', source.title, source.publishedAt] : [])
  return subject && date ? { thread: subject.replace(replyMarks, '').toLowerCase(), date } : undefined
}

/** A mail's own date is not that of what it tells of, and its subject line is not the subject of its every sentence. */
export function canAnswer({ text, passage }: Statement, { question, words }: Inquiry): boolean {
  if (!mailOf(passage)) return true
  if (isHeaderLine(text)) return /\b(?:e?-?mail|message|sen[dt]|wr[io]te|repl[yi]|subject)/i.test(question)
  const subject = wordsOf(/^(?:The|Our) (.+?) (?:is|are|was|were|will|has|have) /.exec(text)?.[1] ?? '')
  return (
    lacking(words, text).length < words.length ||
    text.includes(', so ') ||
    lacking(subject, 'new date time venue place').length === 0
  )
}
