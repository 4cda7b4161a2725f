import { maxPassageLength } from '@scholar-swarm/sdk'
import { cleanLine } from '../clean.ts'
import type { Content, Extraction } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { cutPassages } from '../passages.ts'
import { parsePlainText } from './plainText.ts'

type Row = Record<string, unknown>

/** An id of more than 15 digits would be rounded if it were read as a number. */
function parseJson(json: string) {
  const keepIds = (key: string, value: unknown, context?: { source?: string }) =>
    key === 'id' && typeof value === 'number' ? context?.source : value
  return JSON.parse(json, /\d{16}/.test(json) ? keepIds : undefined)
}

function parseRow(line: string): Row | undefined {
  try {
    const row = parseJson(line)
    return typeof row === 'object' && row && !Array.isArray(row) ? row : undefined
  } catch {
    return undefined
  }
}

function field(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? cleanLine(String(value)) || undefined : undefined
}

function documentOf(row: Row, text: string, line: number): Content {
  const { blocks } = parsePlainText(text.replace(/\r\n?/g, '\n'))
  const whole =
    text.length <= maxPassageLength &&
    blocks
      .map((block) => cleanLine(block.text))
      .filter(Boolean)
      .join('\n')
  const isShort = whole && whole.length <= maxPassageLength && blocks.every((block) => !block.level)
  return {
    line,
    id: field(row.id),
    title: field(row.title),
    url: field(row.url),
    author: field(row.author),
    publishedAt: publicationDate(row.publishedAt ?? row.published ?? row.date),
    passages: isShort ? [{ text: whole }] : cutPassages(blocks),
  }
}

/** The same rows saved as one JSON array, each as a line. */
function arrayItems(text: string): string[] | undefined {
  try {
    return /^\s*\[\s*\{/.test(text) ? parseJson(text).map((item: unknown) => JSON.stringify(item)) : undefined
  } catch {
    return undefined
  }
}

/** Reads JSON Lines whose rows have `text` as one document a row. Gives nothing for any other text. */
export function parseJsonLines(text: string): Extraction | undefined {
  const lines = arrayItems(text) ?? text.split('\n')
  const opening = lines.slice(0, 100).filter((line) => line.trim())
  if (opening.filter((line) => /^\s*\{/.test(line)).length * 2 < opening.length) return undefined
  const documents: Content[] = []
  const skipped: number[] = []
  for (const [index, line] of lines.entries()) {
    if (/^(?:```\w*)?$/.test(line.trim())) continue
    const row = parseRow(line.trim().replace(/,$/, ''))
    const document = typeof row?.text === 'string' ? documentOf(row, row.text, index + 1) : undefined
    if (document?.passages.length) documents.push(document)
    else skipped.push(index + 1)
  }
  if (documents.length === 0) return undefined
  const which = skipped.slice(0, 10).join(', ') + (skipped.length > 10 ? ` and ${skipped.length - 10} more` : '')
  const warning = `Left out ${skipped.length > 1 ? 'lines' : 'line'} ${which}: each must be a JSON object with a "text".`
  return { documents, warnings: skipped.length > 0 ? [warning] : [] }
}
