import { findQuote } from '@scholar-swarm/sdk'
import { planner, researcher, synthesizer } from '../src/index.ts'
import { terms } from '../src/text/terms.ts'

const sourceOf = (title, publishedAt?) => ({
  id: title,
  uri: title,
  title,
  kind: 'document',
  retrievedAt: '2026-01-01',
  ...(publishedAt && { publishedAt }),
})

export const passageOf = (title, text, heading?) => ({ source: sourceOf(title), index: 0, text, heading })
export const claimFrom = (title, text) => ({ text, quote: text, passage: passageOf(title, text) })

/**
 * Tools over a few documents, ranked by the rarity of shared words. A key is a title, with its date after an `@`. Each
 * line is a passage, with its heading before a `|`.
 */
function shelf(documents) {
  const passages = Object.entries(documents).flatMap(([key, lines]) =>
    [lines].flat().map((line, index) => {
      const [text, heading] = line.split(' | ').reverse()
      return { source: sourceOf(...key.split('@')), index, text, ...(heading && { heading }) }
    }),
  )
  const indexed = passages.map((each) => new Set(terms(`${each.source.title} ${each.heading ?? ''} ${each.text}`)))
  const rarity = (term) => 1 / indexed.filter((has) => has.has(term)).length
  const calls = []
  return {
    calls,
    async search(query, { limit = 10, source } = {}) {
      calls.push({ query, source })
      const scoreOf = (has) => [...has.intersection(new Set(terms(query)))].reduce((sum, term) => sum + rarity(term), 0)
      return passages
        .map((passage, at) => ({ ...passage, score: scoreOf(indexed[at]) }))
        .filter((hit) => hit.score > 0 && (!source || hit.source.id === source))
        .sort((a, b) => b.score - a.score)
        .slice(0, limit)
    },
    read: async (refs) =>
      refs.flatMap((ref) => passages.filter(({ source, index }) => source.id === ref.source && index === ref.index)),
  }
}

export function contextOf(question, documents, more = {}) {
  const { signal } = new AbortController()
  return {
    question,
    language: 'en',
    words: 600,
    today: '2026-01-01',
    tools: shelf(documents),
    models: {},
    signal,
    ...more,
  }
}

/** A chat model that gives these replies in turn, and its last from then on. It keeps what it was asked. */
export function scriptedChat(...replies) {
  const requests = []
  return {
    id: 'scripted',
    contextTokens: 8192,
    requests,
    async complete(request) {
      const reply = replies[Math.min(requests.push(request), replies.length) - 1]
      if (reply instanceof Error) throw reply
      const text = typeof reply === 'string' ? reply : JSON.stringify(reply)
      return { text, cutOff: false, usage: { inputTokens: 1, outputTokens: 1 } }
    },
  }
}

/** Runs the three roles, approving every claim. It throws if a quote is not in its passage. */
export async function investigate(context, { strategy = 'breadth', room = 8 } = {}) {
  const tasks = []
  const claims = []
  for (let round = await planner().plan({ room }, context); round.length > 0; ) {
    const known = [...claims]
    for (const task of round) {
      for (const claim of await researcher({ strategy }).research({ task, known, rejections: [] }, context)) {
        const [passage] = await context.tools.read([claim.passage])
        if (!findQuote(claim.quote, passage.text)) throw new Error(`Not in its passage: ${claim.quote}`)
        claims.push({ ...claim, passage, task, id: `c${claims.length + 1}` })
      }
    }
    tasks.push(...round)
    round = tasks.length < room ? await planner().followUp({ tasks, claims, room: room - tasks.length }, context) : []
  }
  const draft = await synthesizer().write({ tasks, claims, rejections: [] }, context)
  const under = (aspect?) => draft.sentences.filter((each) => each.aspect === aspect).map(({ text }) => text)
  return { tasks, claims, draft, under }
}
