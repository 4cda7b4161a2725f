import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { splitSentences } from '@scholar-swarm/agents'
import type { SourcedClaim } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { readRows } from '../rows.ts'
import { alterations, rewordings } from './alter.ts'
import { spread } from './engines.ts'

export type Case = { kind: string; faithful: boolean; claim: SourcedClaim }

function sourced(quote: string, title: string, text: string): SourcedClaim {
  const source = { id: title, uri: title, title, kind: 'document', retrievedAt: '2026-01-01' } as const
  return { text: quote, quote, passage: { source, index: 0, text } }
}

function sentencesOf(title: string, paragraph: string): SourcedClaim[] {
  if (paragraph.length > 2000) return []
  const sentences = splitSentences(paragraph).filter(({ text }) => /^[A-Z].{50,280}\.$/.test(text))
  return sentences.map(({ text }) => sourced(text, title, paragraph))
}

function realSentences(data: string): SourcedClaim[] {
  const folder = join(data, 'library', 'articles')
  const articles = readdirSync(folder).flatMap((file) =>
    readFileSync(join(folder, file), 'utf8')
      .split('\n')
      .flatMap((line) => sentencesOf(file.slice(0, -4).replaceAll('_', ' '), line)),
  )
  const row = z.object({ title: z.string(), text: z.string() })
  const corpus = readRows(join(data, 'research', 'corpus.jsonl'), row)
  return [
    ...articles,
    ...spread(
      corpus.flatMap(({ title, text }) => sentencesOf(title, text)),
      articles.length,
    ),
  ]
}

function paraphrases(): SourcedClaim[] {
  const pairs = readFileSync(new URL('paraphrases.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n\n')
    .slice(1)
  return pairs.map((pair) => {
    const [quote = '', text = ''] = pair.split('\n')
    return { ...sourced(quote, 'Notes', quote), text }
  })
}

/** Faithful claims in three degrees of rewording, and each degree altered in every way that applies. */
export function makeCases(data: string, limit: number): Case[] {
  const copied = realSentences(data)
  const reworded = copied
    .map((claim) => ({ ...claim, text: rewordings.reduce((text, reword) => reword(text), claim.text) }))
    .filter(({ text, quote }) => text !== quote)
  return Object.entries({ copied, reworded, paraphrased: paraphrases() }).flatMap(([degree, claims]) => [
    ...spread(claims, 2 * limit).map((claim) => ({ kind: degree, faithful: true, claim })),
    ...Object.entries(alterations).flatMap(([change, alter]) => {
      const altered = claims.flatMap((claim) => {
        const text = alter(claim.text, claim.passage.text)
        return text ? { kind: `${degree}, ${change}`, faithful: false, claim: { ...claim, text } } : []
      })
      return spread(altered, limit)
    }),
  ])
}
