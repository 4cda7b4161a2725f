import { createReadStream } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { hasChatJudge } from '@scholar-swarm/agents'
import { loadConfig, modelProgress, parseAllowHosts } from '@scholar-swarm/host'
import {
  type CheckResult,
  checkRows,
  checkSentences,
  chooseEngines,
  findCitedSentences,
  linkReader,
  looksLikeRows,
  openModels,
  parseRows,
} from '@scholar-swarm/host/check'
import { decodeText, describeFileError } from '@scholar-swarm/providers/documents'
import { type ChatModel, InputError, wrapChat } from '@scholar-swarm/sdk'

type Options = { json?: boolean; engine?: string; model?: string; allowHost?: string[] }

const maxFileBytes = 256 * 2 ** 20
const maxReportLength = 2_000_000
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

/** Counts what a chat model is asked, for the closing line. */
function metered(chat: ChatModel) {
  let tokens = 0
  let costUsd: number | undefined
  const model = wrapChat(chat, async (request, call) => {
    const reply = await chat.complete(request, call)
    tokens += reply.usage.inputTokens + reply.usage.outputTokens
    if (reply.usage.costUsd !== undefined) costUsd = (costUsd ?? 0) + reply.usage.costUsd
    return reply
  })
  return {
    model,
    bill: () => `${chat.id} took ${tokens} tokens${costUsd === undefined ? '' : `, for $${costUsd.toFixed(4)}`}.`,
  }
}

/** Runs the critic alone, on claims with their sources or on a report. Each verdict is printed as soon as it is reached. */
export async function check(file: string, options: Options): Promise<void> {
  const config = await loadConfig()
  const allowHosts = parseAllowHosts([...(config.search?.allowHosts ?? []), ...(options.allowHost ?? [])])
  const input = await parseInput(file)

  const { env } = process
  const { signal } = new AbortController()
  const onNotice = (message: string) => console.error(message)
  const { engine, model } = options
  const choice = { engine, model, config: config.models, env, hasDocuments: true, onNotice, signal }
  const { plans, disclosures } = await chooseEngines({
    ...choice,
    roles: ['critic'],
    kinds: ['checker'],
    onProgress: modelProgress(),
  })
  for (const disclosure of disclosures) onNotice(disclosure)
  const models = await openModels(plans.critic, { env, onNotice })
  const chat = models.chat && metered(models.chat)
  const said = new Set<string>()
  function withoutModel(reason: string): void {
    if (!said.has(reason)) onNotice(`Judging without the chat model. ${printable(reason)}`)
    said.add(reason)
  }
  const bench = {
    models: { ...models, chat: chat?.model },
    today: new Date().toISOString().slice(0, 10),
    language: 'en',
    withoutModel,
    signal,
  }

  if (chat && !(await hasChatJudge(bench))) {
    withoutModel(`${chat.model.id} got an easy trial case wrong.`)
  }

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
  onNotice(`${tally.join(', ')} (${plans.critic.engine} engine).${chat ? ` ${chat.bill()}` : ''}`)
  if ('bad' in input && input.bad.length > 0) {
    const named = input.bad.slice(0, 5).map(({ line, problem }) => `Line ${line}: ${problem}.`)
    throw new InputError(`${input.bad.length} of the rows of "${file}" could not be checked. ${named.join(' ')}`, {
      fix: 'Each line must be one JSON object with the text fields "claim" and "source". The other rows were checked.',
    })
  }
}
