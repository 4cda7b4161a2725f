import type { AnswerSpan, Entailment } from '@scholar-swarm/sdk'
import type { Encoder } from './encoder.ts'

/** What these models were trained on, less the marks around a pair. */
const maxTokens = 508
const maxQueryTokens = 96
const maxClaimTokens = 254
const maxAnswerTokens = 30
/** Models of sentence embeddings were trained on no more. */
const maxEmbeddedTokens = 126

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

/** The mean of a text's token vectors, at unit length. */
export async function embedding(encoder: Encoder, text: string): Promise<Float32Array> {
  const input = encoder.single(encoder.tokenize(text, maxEmbeddedTokens))
  const states = (await encoder.run(input))('last_hidden_state')
  const sum = new Float32Array(states.length / input.ids.length)
  for (let at = 0; at < states.length; at++) sum[at % sum.length] = (sum[at % sum.length] ?? 0) + (states[at] ?? 0)
  const length = Math.hypot(...sum) || 1
  return sum.map((value) => value / length)
}

export async function entailment(encoder: Encoder, premise: string, claim: string): Promise<Entailment> {
  const claimed = encoder.tokenize(claim, maxClaimTokens)
  const { prompt } = encoder
  const stated = encoder.tokenize(
    premise,
    maxTokens - claimed.length - (prompt ? encoder.fill(prompt, [], []).ids.length : 0),
  )
  const outputs = await encoder.run(prompt ? encoder.fill(prompt, stated, claimed) : encoder.pair(stated, claimed))
  const logits = outputs('logits')
  if (logits.length === 1) return { supports: sigmoid(logits[0] ?? 0), contradicts: 0 }
  const odds = softmax(logits)
  const oddsOf = (label: RegExp) => odds.find((_, index) => label.test(encoder.labels[index] ?? ''))
  // Fact-checking models have two unnamed classes, of which the second is "supported".
  const supports = oddsOf(/^(entail|support|consistent)/i) ?? (odds.length === 2 ? odds[1] : undefined)
  if (supports === undefined) throw new Error('none of the labels in its config.json is "entailment"')
  return { supports, contradicts: oddsOf(/^(contradict|refut)/i) ?? 0 }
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
