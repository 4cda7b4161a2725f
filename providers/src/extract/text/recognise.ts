import { delimiterOfTable, delimiterOfText } from './delimiter.ts'

/** The line before each message of a mailbox. Not every program escapes a "From " in a body, so a year and a header must follow. */
export const mailboxSeparator = /^From \S.{0,400}?\d{4}.{0,40}(?:\r\n?|\n)(?=[\w-]+:)/m

export type Markup = 'html' | 'markdown' | 'xml' | 'notebook' | 'subtitles'
type TextFormat =
  | { type: 'plain' }
  | { type: 'email' }
  | { type: 'mailbox' }
  | { type: Markup }
  | { type: 'csv'; delimiter: string }

const sampleLength = 2 ** 15

export function isBinary(text: string): boolean {
  const sample = text.slice(0, sampleLength).replace(/(?<!\0)\0+$/, '')
  const controls = sample.match(/(?![\t-\r\x85])\p{Cc}/gu)?.length ?? 0
  return controls > 4 && controls > sample.length / 20
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0
}

const markdownBlock = /^(?:#{1,6} \S|```|~~~|={3,}$|(?=.*\|)(?=.*-)[-|: ]{5,}$|\[[^\]\n]{1,100}\]: \S)/gm
const markdownInline = /\]\([^()\s]{1,300}\)|\*\*\w[^*\n]{0,200}\*\*/g
const htmlDocument = /^(?:<\?[^>]*>\s*|<!--(?:(?!-->)[\s\S])*-->\s*)*<(?:!doctype html|html)[\s>]/i
const htmlTag = /<\/?(?:head|body|p|div|h[1-6]|table|tr|td|li|br|span|title|meta|script|article|section|a)[\s/>]/gi

/** Whether a text is a message as mail programs save it: a header of nothing but fields, some of them for machines. */
function isMime(text: string, name: string): boolean {
  const [header = ''] = text
    .slice(0, sampleLength * 4)
    .trimStart()
    .replace(/^From \S.*\n/, '')
    .split('\n\n', 1)
  if (/\.(?:eml|mht(?:ml)?)$|\/rfc822$/i.test(name)) return /^[\w.-]+:/.test(header)
  const lines = header.trimEnd().split('\n')
  const isSaved = /^(?:content-type|mime-version|message-id|received):/im.test(header) && /^from:/im.test(header)
  return isSaved && lines.every((line) => /^(?:[\w.-]+:|\s)/.test(line))
}

/** A file's ending, or the end of a media type. */
const endings: [Markup | 'table' | 'text' | 'json', RegExp][] = [
  ['html', /[./][sx]?html?(?:\+xml)?$/i],
  ['markdown', /[./](?:md|mdx|markdown)$/i],
  ['xml', /[./+](?:xml|nxml|rss|atom|svg)$/i],
  ['notebook', /\.ipynb$/i],
  ['subtitles', /[./](?:vtt|srt)$/i],
  ['table', /\.[ct]sv$|\/csv$|-separated-values$/i],
  ['text', /\.(?:txt|text|log|rst)$/i],
  ['json', /\.(?:jsonl?|ndjson)$/i],
]

const signatures: [Markup, RegExp][] = [
  ['html', htmlDocument],
  ['xml', /^<\?xml\s/],
  ['subtitles', /^WEBVTT(?:\s|$)|^\d+\n\d+:\d\d:\d\d[,.]\d+ --> /],
  ['notebook', /^\{\s*"(?:cells"\s*:\s*\[\s*\{[^\]]*?"cell_type|nbformat)"/],
]

/** For a name that tells nothing. */
function guess(sample: string): TextFormat {
  const marks = count(sample, markdownBlock) + count(sample, markdownInline)
  if (sample.startsWith('<') && marks === 0 && count(sample, htmlTag) > 0) return { type: 'html' }
  if (/^(?:```\w*\s*)?\[?\s*\{/.test(sample)) return { type: 'plain' }
  const delimiter = !/^(?=.*\|)(?=.*-)[-|: ]{5,}$/m.test(sample) && delimiterOfText(sample)
  if (delimiter) return { type: 'csv', delimiter }
  return { type: marks > count(sample, /^==.*==$/gm) ? 'markdown' : 'plain' }
}

/** The ending of a file's name, or a server's media type, decides, unless the text opens as only one format does. */
export function recogniseText(text: string, name: string): TextFormat {
  const sample = text.slice(0, sampleLength).trimStart()
  const [signed] = signatures.find(([, signature]) => signature.test(sample)) ?? []
  if (signed) return { type: signed }
  // A single message may be saved with the line too.
  const isMailbox = sample.search(mailboxSeparator) === 0 && !/\.eml$/i.test(name)
  if (isMailbox && /^(?:from|date|subject):/im.test(sample)) return { type: 'mailbox' }
  if (isMime(text, name)) return { type: 'email' }
  const [named] = endings.find(([, ending]) => ending.test(name)) ?? []
  if (named === undefined) return guess(sample)
  if (named === 'json') return { type: 'plain' }
  if (named !== 'table' && named !== 'text') return { type: named }
  // Spreadsheets save a table with tabs as `.txt`.
  const delimiter = named === 'table' ? delimiterOfTable(sample) : delimiterOfText(sample, ['\t'])
  return delimiter ? { type: 'csv', delimiter } : { type: 'plain' }
}
