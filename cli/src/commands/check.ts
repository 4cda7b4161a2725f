import { createReadStream } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { loadConfig, modelProgress, parseAllowHosts } from '@scholar-swarm/host'
import {
  type CheckResult,
  checkRows,
  checkSentences,
  findCitedSentences,
  linkReader,
  looksLikeRows,
  maxReportLength,
  openBench,
  parseRows,
} from '@scholar-swarm/host/check'
import { decodeText, describeFileError } from '@scholar-swarm/providers/documents'
import { InputError } from '@scholar-swarm/sdk'

type Options = { json?: boolean; engine?: string; model?: string; allowHost?: string[] }

const maxFileBytes = 256 * 2 ** 20
const formats = 'Give JSON Lines of {"id", "claim", "source"}, or a Markdown report whose sentences cite links.'

async function readInput(file: string): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length
      if (size > maxFileBytes) break
      chunks.push(chunk)
    }
  } catch (cause) {
    throw new InputError(`Cannot read "${file}". ${describeFileError(cause)}`, { fix: formats, cause })
  }
  if (size > maxFileBytes)
    throw new InputError(`"${file}" is larger than the limit of 256 MiB.`, { fix: 'Split it into parts.' })
  const content = stripVTControlCharacters(await decodeText(Buffer.concat(chunks)))
  if (content.trim() === '') throw new InputError(`"${file}" is empty.`, { fix: formats })
  if (content.startsWith('%PDF-') || content.includes('\0'))
    throw new InputError(`"${file}" is not a text file.`, { fix: formats })
  return content
}

async function parseInput(file: string) {
  const content = await readInput(file)
  if (looksLikeRows(file, content)) {
    const rows = parseRows(content)
    const bad = rows.filter((row) => 'problem' in row)
    if (bad.length < rows.length) return { rows, bad }
    throw new InputError(
      `"${file}" has no row that can be checked.${bad[0] ? ` Line ${bad[0].line}: ${bad[0].problem}.` : ''}`,
      { fix: formats },
    )
  }
  if (content.length > maxReportLength)
    throw new InputError(`"${file}" is over 2,000,000 characters.`, { fix: 'Split it into parts.' })
  const report = await findCitedSentences(content)
  if (report.cited.length === 0) throw new InputError(`No sentence in "${file}" cites anything.`, { fix: formats })
  return report
}

/** Sources and claims are other people's text, and must not move the cursor or reorder the line. */
const printable = (text: string) => text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim()

function describe({ id, verdict, reason, quote, claim = '', line, links = [] }: CheckResult): string {
  const name = line ? `line ${line}` : typeof id === 'string' ? id : JSON.stringify(id)
  const details = [claim, reason, quote && `“${quote}”`, ...links].filter(Boolean)
  return `${verdict.toUpperCase()}  ${printable(name)}\n${details.map((detail) => `  ${printable(detail)}\n`).join('')}`
}

/** Runs the critic alone, on claims with their sources or on a report. Each verdict is printed as soon as it is reached. */
export async function check(file: string, options: Options): Promise<void> {
  const config = await loadConfig()
  const allowHosts = parseAllowHosts([...(config.search?.allowHosts ?? []), ...(options.allowHost ?? [])])
  const input = await parseInput(file)

  const { signal } = new AbortController()
  const onNotice = (message: string) => console.error(message)
  const said = new Set<string>()
  function notice(subject: string, reason: string): void {
    if (!said.has(reason)) onNotice(`${subject}. ${printable(reason)}`)
    said.add(reason)
  }
  const screen = { say: onNotice, warn: onNotice, notice, downloading: modelProgress() }
  const critic = await openBench({
    engine: options.engine,
    model: options.model,
    config: config.models,
    screen,
    signal,
  })
  const bench = critic.benchFor(signal)

  let results: AsyncGenerator<CheckResult>
  if ('rows' in input) results = checkRows(input.rows, bench)
  else {
    results = checkSentences(
      input.cited,
      await linkReader({ report: file, allowHosts, contact: config.search?.contact, signal }),
      bench,
    )
  }
  const counts = { supported: 0, unsupported: 0, unverifiable: 0 }
  for await (const result of results) {
    counts[result.verdict]++
    // The caller has the claim of a row already.
    const line = options.json
      ? JSON.stringify('rows' in input ? { ...result, claim: undefined } : result)
      : describe(result)
    await new Promise((resolve) => process.stdout.write(`${line}\n`, resolve))
  }

  const tally = Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`)
  if ('uncited' in input && input.uncited > 0) tally.push(`and ${input.uncited} with no citation`)
  onNotice(`${tally.join(', ')} (${critic.engine} engine).${critic.bill ? ` ${critic.bill()}` : ''}`)
  if ('bad' in input && input.bad.length > 0) {
    const named = input.bad.slice(0, 5).map(({ line, problem }) => `Line ${line}: ${problem}.`)
    throw new InputError(`${input.bad.length} of the rows of "${file}" could not be checked. ${named.join(' ')}`, {
      fix: 'Each line must be one JSON object with the text fields "claim" and "source". The other rows were checked.',
    })
  }
}
