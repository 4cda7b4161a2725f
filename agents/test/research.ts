import { directTools, faultOf, promptTokens } from '@scholar-swarm/sdk'
import { critic, planner, researcher, synthesizer } from '../src/index.ts'
import { contentWords, stem } from '../src/text/terms.ts'

const terms = (text) => contentWords(text).map(stem)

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
  const library = {
    async search(query, { limit, source }) {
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
  return { calls, ...toolsOver(library) }
}

export function toolsOver(library) {
  const { signal } = new AbortController()
  return directTools(library, {
    bounty: 'test',
    domains: { allow: [], block: [] },
    language: 'en',
    signal,
    notify() {},
  })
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
      const usage = { inputTokens: promptTokens(request), outputTokens: 1 }
      const given = typeof reply === 'function' ? reply(request) : reply
      if (!request.tools)
        return { text: typeof given === 'string' ? given : JSON.stringify(given), cutOff: false, usage }
      const calls = given.calls?.map((call, at) => ({
        ...call,
        id: `${requests.length}.${at}`,
        arguments: JSON.stringify(call.arguments),
      }))
      return { text: '', calls, cutOff: false, usage }
    },
  }
}

/** A judge's reply. A string is the reason for a no. */
export const verdictsOf = (...all) => ({
  verdicts: all.map((each, at) => ({
    n: at + 1,
    ok: each === true,
    ...(typeof each === 'string' && { reason: each }),
  })),
})
export const passedTrial = verdictsOf(false, true, true, false, false, true)

/** A claim with its passages. It throws if the exact checks find a fault. */
async function sourced({ calculation, ...claim }, { tools }) {
  const withPassage = async (cited) => ({ ...cited, passage: (await tools.read([cited.passage]))[0] })
  const whole = await withPassage(claim)
  if (calculation)
    whole.calculation = { ...calculation, operands: await Promise.all(calculation.operands.map(withPassage)) }
  if (faultOf(whole)) throw new Error(`${faultOf(whole)} ${claim.text}`)
  return whole
}

/** Runs the roles. Every claim is approved unless they are `reviewed`, and `answer` is what the critic then confirms. */
export async function investigate(context, { strategy = 'breadth', room = 8, reviewed = false } = {}) {
  const tasks = []
  const claims = []
  for (let round = await planner().plan({ room }, context); round.length > 0; ) {
    const known = [...claims]
    for (const task of round) {
      const handedIn = await researcher({ strategy }).research({ task, known, rejections: [] }, context)
      const found = await Promise.all(handedIn.map((claim) => sourced(claim, context)))
      const votes = reviewed && (await critic().review({ task, claims: found, known }, context))
      for (const claim of found.filter((_, at) => !votes || votes[at].vote === 'yes'))
        claims.push({ ...claim, task, id: `c${claims.length + 1}` })
    }
    tasks.push(...round)
    round = tasks.length < room ? await planner().followUp({ tasks, claims, room: room - tasks.length }, context) : []
  }
  const draft = await synthesizer().write({ tasks, claims, rejections: [] }, context)
  const under = (aspect?) => draft.sentences.filter((each) => each.aspect === aspect).map(({ text }) => text)
  const cited = claims.filter(({ id }) => draft.answer?.claims.includes(id))
  const sentence = draft.answer && { text: cited[0].text, claims: draft.answer.claims, answer: draft.answer.text }
  const [vote] =
    sentence && reviewed ? await critic().reviewReport({ sentences: [{ sentence, claims: cited }] }, context) : []
  return { tasks, claims, draft, under, answer: vote?.vote === 'yes' ? draft.answer.text : undefined }
}
