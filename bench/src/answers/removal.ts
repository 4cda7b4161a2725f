import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { findAmounts } from '@scholar-swarm/sdk'

type Row = { file: string; value: number; derivation: string }

const sizesIn = (text: string) =>
  findAmounts(text.replaceAll('-', ' '))
    .filter(({ start, end }) => !/^(?:19|20)\d\d$/.test(text.slice(start, end)))
    .map(({ value }) => Math.abs(Number(value)))

/**
 * Copies each question's report without the table rows that hold its value, or the first figure of its derivation. Gives
 * the questions for which there was such a row.
 */
export function withoutNeededRows<Each extends Row>(rows: readonly Each[], from: string, to: string): Each[] {
  mkdirSync(to, { recursive: true })
  return rows.filter(({ file, value, derivation }) => {
    const needed = /[a-z]{4}/i.test(derivation) ? undefined : (sizesIn(derivation)[0] ?? Math.abs(value))
    const lines = readFileSync(join(from, file), 'utf8').split('\n')
    const kept = lines.filter(
      (line) =>
        needed === undefined || !line.startsWith('|') || !sizesIn(line.replace(/^\|[^|]*/, '')).includes(needed),
    )
    writeFileSync(join(to, file), kept.join('\n'))
    return kept.length < lines.length
  })
}
