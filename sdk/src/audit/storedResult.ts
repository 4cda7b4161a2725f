import { z } from 'zod'
import { decodeJson } from '../protocol/fields.ts'
import { type Bundle, jsonFile, sameBytes } from './files.ts'

/** A place where two JSON values part. */
type Difference = { path: string; stored: unknown; due: unknown }

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

function differences(stored: unknown, due: unknown, path: string): Difference[] {
  if (!isRecord(stored) || !isRecord(due) || Array.isArray(stored) !== Array.isArray(due))
    return stored === due ? [] : [{ path, stored, due }]
  const keys = new Set([...Object.keys(due), ...Object.keys(stored)])
  return [...keys].flatMap((key) => differences(stored[key], due[key], path ? `${path}.${key}` : key))
}

/**
 * Holds `result.json` to the result that follows from the evidence. Only the texts in `wording` may be other than they
 * are due, since the product wrote them. It gives the result as it is stored, and what stands in their place.
 */
export function readStoredResult<Result>(
  signed: Bundle,
  due: Result,
  { wording, markdownPath }: { wording: readonly (string | undefined)[]; markdownPath: string },
): { result: Result; reworded: string[] } | { file: string; problem: string } {
  const bytes = signed.get('result.json')
  const stored = bytes && decodeJson(bytes, z.unknown())
  if (!isRecord(stored) || !sameBytes(jsonFile(stored), bytes))
    return { file: 'result.json', problem: 'It is missing or malformed.' }
  const reworded: string[] = []
  for (const { path, stored: found, due: wanted } of differences(stored, due, '')) {
    if (path === markdownPath && typeof found === 'string') continue
    if (typeof found === 'string' && typeof wanted === 'string' && wording.includes(wanted)) reworded.push(found)
    else
      return { file: 'result.json', problem: `Its ${path.slice(0, 200)} is not what follows from the signed evidence.` }
  }
  // It is `due` but for some texts, so it is of that type.
  return { result: stored as Result, reworded }
}

/** The Markdown in a stored result, at a dotted path. */
export function markdownIn(result: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (isRecord(value) ? value[key] : undefined), result)
}
