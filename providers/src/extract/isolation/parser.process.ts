import { flushCompileCache } from 'node:module'
import { Worker } from 'node:worker_threads'
import { messageOf } from '@scholar-swarm/sdk'
import { parseZip } from '../containers/zip.ts'
import type { Parsed } from '../content.ts'
import { UnreadableError } from '../errors.ts'
import { parseHtml } from '../html/html.ts'
import { parseEmail } from '../mail/email.ts'
import { parseMailbox } from '../mail/mailbox.ts'
import { parseOutlook } from '../mail/outlook.ts'
import { parseThread } from '../mail/thread.ts'
import { type MarkJob, markPages } from '../marking/markPages.ts'
import { parseMarkdown } from '../markup/markdown.ts'
import { parseNotebook } from '../markup/notebook.ts'
import { parseXmlDocument } from '../markup/xmlDocument.ts'
import { parsePicture, type ScanJob, scanPage } from '../ocr/scan.ts'
import { parseCompound } from '../office/binary/compound.ts'
import { parseRtf } from '../office/rtf/rtf.ts'
import { parsePdf } from '../pdf/pdf.ts'
import { parseCsv } from '../text/csv.ts'
import { parsePlainText } from '../text/plainText.ts'
import { parseSubtitles } from '../text/subtitles.ts'
import type { Job, Reply } from './messages.ts'

// A parser that is stuck never returns to its event loop, so another thread watches its memory and its parent.
// The heap's own limit is not enough: it does not count buffers.
const watchdog = `
  const [parent, maxBytes] = require('node:worker_threads').workerData
  setInterval(() => {
    let isOrphan = process.ppid !== parent
    try { process.kill(parent, 0) } catch { isOrphan = true }
    if (isOrphan || process.memoryUsage.rss() > maxBytes) process.kill(process.pid, 'SIGKILL')
  }, 100)`
new Worker(watchdog, { eval: true, workerData: process.argv.slice(2).map(Number) }).unref()

async function parse(job: Job): Promise<Parsed> {
  switch (job.type) {
    case 'pdf':
      return parsePdf(job.bytes, job.recognised)
    case 'zip':
      return parseZip(job.bytes)
    case 'outlook':
      return parseOutlook(job.bytes)
    case 'mailbox':
      return parseMailbox(job.bytes)
    case 'compound':
      return parseCompound(job.bytes)
    case 'rtf':
      return parseRtf(job.bytes)
    case 'picture':
      return parsePicture(job.bytes, job.recognised)
    case 'html':
      return parseHtml(job.text)
    case 'markdown':
      return parseMarkdown(job.text)
    case 'xml':
      return parseXmlDocument(job.text)
    case 'notebook':
      return parseNotebook(job.text)
    case 'subtitles':
      return parseSubtitles(job.text)
    case 'email':
      return parseEmail(job.source)
    case 'thread':
      return parseThread(job.text, job.isMarkdown ? parseMarkdown : parsePlainText)
    case 'csv':
      return parseCsv(job.text, job.delimiter)
  }
}

function failure(error: unknown): Reply {
  if (error instanceof UnreadableError) return { message: error.message, fix: error.fix }
  const cause = messageOf(error).slice(0, 150).replace(/\.$/, '')
  return { message: `It is corrupt or incomplete (${cause}).`, fix: 'Get a fresh copy, or save it again.' }
}

process.on('message', async (job: Job | ScanJob | MarkJob) => {
  const working = job.type === 'scan' ? scanPage(job) : job.type === 'mark' ? markPages(job) : parse(job)
  process.send?.(await working.then((parsed): Reply => ({ parsed }), failure))
  // Node would write it on exit, but a parser is killed.
  flushCompileCache()
})
process.on('disconnect', () => process.exit())
// PDF.js rejects promises of its own over damage that it goes on to report or repair.
process.on('unhandledRejection', () => {})
