import { shorten } from '../extract/clean.ts'
import type { Entry } from './nameIndex.ts'

const marks: ((entry: Entry) => string | undefined)[] = [
  ({ source }) => source.period,
  ({ edition }) => edition.version && `version ${edition.version}`,
  ({ source, edition }) => source.effectiveFrom ?? edition.date ?? source.publishedAt,
  ({ source }) => source.id,
]

/** Files of one title each get what tells them apart: "Minutes (2025-04-08)", "Travel policy (version 2)". */
export function tellApart(entries: readonly Entry[]): void {
  const files = entries.filter(({ path }) => path !== undefined)
  for (const [title, namesakes] of Map.groupBy(files, ({ source }) => source.title)) {
    if (namesakes.length === 1) continue
    const mark = marks.find((each) => new Set(namesakes.map(each).filter(Boolean)).size === namesakes.length)
    for (const entry of namesakes) entry.source.title = `${shorten(title, 200)} (${shorten(mark?.(entry) ?? '', 96)})`
  }
}
