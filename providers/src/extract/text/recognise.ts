type TextFormat = { type: 'plain' } | { type: 'html' | 'markdown' } | { type: 'csv'; delimiter: string }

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
const htmlDocument = /<(?:!doctype html|html|head|body)[\s>]/i
const htmlTag = /<\/?(?:p|div|h[1-6]|table|tr|td|li|br|span|title|meta|script|article|section|a)[\s/>]/gi

/** The separator that splits most lines into the same number of fields, unless the lines read as prose. */
function findDelimiter(sample: string, isNamedTable: boolean): string | undefined {
  const [, declared] = /^"?sep=(.)"?\n/.exec(sample) ?? []
  if (declared) return declared
  const lines = sample
    .replace(/(?<=^|[,;\t|] ?)"(?:[^"]|"")*"/gm, 'x')
    .split('\n')
    .filter((line) => line.trim() && !/^(?:#|```)/.test(line))
    .slice(0, 200)
  let best: { delimiter: string; share: number } | undefined
  // The comma is last, because it also stands in the numbers of tables that use another separator.
  for (const delimiter of ['\t', ';', '|', ',']) {
    const split = lines.map((line) => line.trimStart().split(delimiter)).filter((cells) => cells.length > 1)
    const [rows = []] = [...Map.groupBy(split, (cells) => cells.length).values()].sort((a, b) => b.length - a.length)
    const later = rows.flatMap((cells) => cells.slice(1))
    const isPunctuation =
      delimiter !== '|' && later.filter((cell) => /^(?: \D*\p{L}|$)/u.test(cell)).length > later.length * 0.7
    const isSentences =
      rows.filter((cells) => /\p{L}[.!?]$/u.test(cells.at(-1) ?? '') && cells.some((cell) => /^\d{3} /.test(cell)))
        .length >
      rows.length / 2
    const share = (rows.length + split.length) / 2 / lines.length
    const isTable = isNamedTable ? share >= 0.3 : share >= 0.7 && rows.length >= 2 && !isPunctuation && !isSentences
    if (isTable && share > (best?.share ?? 0)) best = { delimiter, share }
  }
  return best?.delimiter
}

/** Whether a text is a message as mail programs save it: a header of nothing but fields, some of them for machines. */
export function isMime(text: string, name: string): boolean {
  const [header = ''] = text
    .slice(0, sampleLength * 4)
    .trimStart()
    .replace(/^From \S.*\n/, '')
    .split('\n\n', 1)
  const isSaved = /^(?:content-type|mime-version|message-id|received):/im.test(header) || /\.eml$|\/rfc822$/i.test(name)
  return (
    isSaved &&
    /^from:/im.test(header) &&
    header
      .trimEnd()
      .split('\n')
      .every((line) => /^(?:[\w.-]+:|\s)/.test(line))
  )
}

/** The content decides. The name, or a server's media type, only settles what the content leaves open. */
export function recogniseText(text: string, name: string): TextFormat {
  const sample = text.slice(0, sampleLength).trimStart()
  const marks = count(sample, markdownBlock) + count(sample, markdownInline)
  const tags = count(sample, htmlTag)
  const isNamedMarkdown = /[./](?:md|mdx|markdown)$/i.test(name)
  if (sample.startsWith('<') && htmlDocument.test(sample.slice(0, 4096))) return { type: 'html' }
  const mayBeHtml = /[./]x?html?(?:\+xml)?$/i.test(name) || (sample.startsWith('<') && marks === 0)
  if (mayBeHtml && tags > marks) return { type: 'html' }

  const hasPipeTable = /^(?=.*\|)(?=.*-)[-|: ]{5,}$/m.test(sample)
  const delimiter = !hasPipeTable && findDelimiter(sample, /\.[ct]sv$|\/csv$|-separated-values$/i.test(name))
  if (delimiter && !(isNamedMarkdown && marks > 0)) return { type: 'csv', delimiter }
  return { type: marks > count(sample, /^==.*==$/gm) || isNamedMarkdown ? 'markdown' : 'plain' }
}
