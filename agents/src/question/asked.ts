// A question of figures often comes wrapped in instructions: where to look, how to round, what a term means.
import { scaleOf } from '@scholar-swarm/sdk'
import { splitSentences } from '../text/sentences.ts'

export type Asked = {
  /** The question itself. */
  question: string
  /** Formulas that it gives for its own terms. */
  definitions: { name: string; formula: string }[]
  /** All that was said about how to answer. */
  instructions: string
  /** How the answer is wanted. */
  places?: number
  scale?: number
  inPercent: boolean
}

const definition =
  /^(?:define (?<first>.+?) as|(?<second>.+?) (?:is|are) (?:here )?(?:defined|calculated|computed)(?: here)? as):? (?<formula>.+?)\.?$/i
const asking =
  /(?:^|[,:] )((?:(?:in|for|by|at|on) )?(?:what|which|how|when|who|where|why)\b.*|(?:calculate|compute) (?!what|or\b|the answer).*)$/i
const aboutAnswering =
  /\b(?:you|your|answer|question|information|details|line items|statements?|balance sheet|round(?:ed)?|decimal)\b/i
const formatAside =
  /\s*[([](?:as an? (?:%|percent\w*)|(?:answer |expressed )?in (?:\S+ ){0,3}?(?:\w+illions?|thousands?|percent\w*|dollars|USD|%)|round|from |as shown|using )[^)\]]*[)\]]/gi
const formatEnding =
  /(?:,? (?:in (?:USD |\$ ?)?(?:\w+illions|thousands)(?: of dollars)?|(?:rounded )?to \w+ decimal(?: place)?s?))+(?=\W*$)/i
const numbers = ['zero', 'one', 'two', 'three', 'four']

/** The sentence that asks, less a preamble that only speaks of how to answer. */
function coreOf(sentences: string[]): string {
  const asks = sentences.filter((each) => /[?？]$/.test(each))
  const chosen = asks.length > 0 ? asks : sentences.filter((each) => asking.test(each)).slice(0, 1)
  const cut = chosen.map((sentence) => {
    const found = asking.exec(sentence)
    return found?.[1] && aboutAnswering.test(sentence.slice(0, found.index)) ? found[1] : sentence
  })
  const setting = sentences.filter((each) => !chosen.includes(each) && !aboutAnswering.test(each))
  return [...setting, ...cut].join(' ') || sentences.join(' ')
}

export function readAsked(written: string): Asked {
  const sentences = splitSentences(written.replace(/<\/?[a-z][^<>]*>/gi, ' ').replace(/\s+/g, ' ')).map(
    ({ text }) => text,
  )
  const definitions = sentences.flatMap((sentence) => {
    const { first, second, formula } = (!sentence.endsWith('?') && definition.exec(sentence)?.groups) || {}
    const name = first ?? second
    return name && formula ? { sentence, name, formula: formula.replace(formatAside, '') } : []
  })
  const rest = sentences.filter((each) => !definitions.some(({ sentence }) => sentence === each))
  const core = coreOf(rest)
  const question = core.replace(formatAside, '').replace(formatEnding, '')
  const asides = [...(core.match(formatAside) ?? []), formatEnding.exec(core)?.[0]]
  const instructions = [rest.join(' ').replace(core, ''), ...asides].join(' ')
  const places = /\b(\w+) decimal/i.exec(instructions)?.[1]?.toLowerCase() ?? ''
  return {
    question,
    definitions: definitions.map(({ name, formula }) => ({ name, formula })),
    instructions,
    places: /^\d$/.test(places) ? Number(places) : numbers.includes(places) ? numbers.indexOf(places) : undefined,
    scale: scaleOf(/\b(?:\w+illions?|thousands?)\b/i.exec(instructions)?.[0] ?? ''),
    inPercent: /%|percent/i.test(instructions),
  }
}
