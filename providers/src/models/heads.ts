import type { AnswerSpan } from '@scholar-swarm/sdk'
import type { Encoder } from './encoder.ts'

/** What these models were trained on, less the marks around a pair. */
const maxTokens = 508
const maxQueryTokens = 96
const maxClaimTokens = 254
const maxAnswerTokens = 30

const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit))

function softmax(logits: number[]): number[] {
  const largest = Math.max(...logits)
  const weights = logits.map((logit) => Math.exp(logit - largest))
  const sum = weights.reduce((a, b) => a + b, 0)
  return weights.map((weight) => weight / sum)
}

function queryAndText(encoder: Encoder, query: string, text: string) {
  const asked = encoder.tokenize(query, maxQueryTokens)
  const tokens = encoder.tokenize(text, maxTokens - asked.length)
  return { pair: encoder.pair(asked, tokens), tokens }
}

export async function relevance(encoder: Encoder, query: string, text: string): Promise<number> {
  const logits = (await encoder.run(queryAndText(encoder, query, text).pair))('logits')
  return logits.length === 1 ? sigmoid(logits[0] ?? 0) : (softmax(logits).at(-1) ?? 0)
}

export async function entailment(encoder: Encoder, premise: string, claim: string): Promise<number> {
  const claimed = encoder.tokenize(claim, maxClaimTokens)
  const logits = (await encoder.run(encoder.pair(encoder.tokenize(premise, maxTokens - claimed.length), claimed)))(
    'logits',
  )
  if (logits.length === 1) return sigmoid(logits[0] ?? 0)
  const named = Object.entries(encoder.labels).find(([, label]) => /^(entail|support|consistent)/i.test(label))
  // Fact-checking models have two unnamed classes, of which the second is "supported".
  if (!named && logits.length !== 2) throw new Error('none of the labels in its config.json is "entailment"')
  return softmax(logits)[Number(named?.[0] ?? 1)] ?? 0
}

export async function answerSpan(encoder: Encoder, question: string, text: string): Promise<AnswerSpan | undefined> {
  const { pair, tokens } = queryAndText(encoder, question, text)
  const outputs = await encoder.run(pair)
  // The first token stands for "no answer".
  const odds = (logits: number[]) =>
    softmax([logits[0] ?? 0, ...logits.slice(pair.second, pair.second + tokens.length)])
  const [noStart = 0, ...starts] = odds(outputs('start_logits'))
  const [noEnd = 0, ...ends] = odds(outputs('end_logits'))

  let best = { score: noStart * noEnd, start: 0, end: 0 }
  for (const [first, { start }] of tokens.entries()) {
    for (const [length, { end }] of tokens.slice(first, first + maxAnswerTokens).entries()) {
      const score = (starts[first] ?? 0) * (ends[first + length] ?? 0)
      if (score > best.score) best = { score, start, end }
    }
  }
  const span = text.slice(best.start, best.end)
  const answer = span.trim()
  const start = best.start + span.indexOf(answer)
  return answer ? { text: answer, start, end: start + answer.length, score: best.score } : undefined
}
