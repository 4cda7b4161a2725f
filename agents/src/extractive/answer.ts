// The one path by which a question of fact is answered with no chat model, in research and in asks alike.
import { type AnswerFormat, isEnglish } from '@scholar-swarm/sdk'
import type { Outcome } from '../evidence/outcome.ts'
import type { Desk } from '../evidence/shelf.ts'
import { readAsked } from '../question/asked.ts'
import { assertionOf } from '../question/restate.ts'
import { type Asker, byComparing, choose, optionsIn } from './choice.ts'
import { answerBySentence } from './languages/sentence.ts'
import { inquiryOf } from './prose/inquiry.ts'
import { answerOpen } from './prose/open.ts'
import { decide } from './prose/yesNo.ts'
import { answerFromTables } from './tables/answers.ts'

export async function answerByTables(written: string, desk: Desk): Promise<Outcome> {
  const asked = readAsked(written)
  return answerFromTables(asked, await desk.tools.sources(asked.question), desk)
}

/** A cell says exactly what it is, so tables are tried before sentences. */
async function fromEither(written: string, desk: Desk, statement?: string): Promise<Outcome> {
  const asked = readAsked(written)
  const named = await desk.tools.sources(asked.question)
  const tabled = await answerFromTables(asked, named, desk)
  // A figure that has to be worked out is not one to be found in a sentence.
  const isWorkedOut = asked.definitions.length > 0 || tabled.near.some(({ tally }) => tally)
  if (tabled.answer || tabled.isContested || isWorkedOut) return tabled
  const inquiry = inquiryOf(asked.question, named, desk)
  return statement ? decide(statement, inquiry) : answerOpen(inquiry)
}

async function yesOrNo(question: string, statement: string, desk: Desk, asker: Asker): Promise<Outcome> {
  const outcome = await fromEither(question, desk, statement)
  const [, first, stem, second] =
    /^(.+?) (?:is|are|was|were) (\w+er|\w+ed (?:earlier|later)) than (\D+)\.$/.exec(statement) ?? []
  const compared =
    !outcome.answer && first && stem && second ? await byComparing(stem, [first, second], asker) : undefined
  return compared
    ? { answer: { text: compared.text === first ? 'Yes' : 'No', claims: compared.claims }, near: [] }
    : outcome
}

/** A sentence is no answer to sign, so asks never come here. */
async function inAnyLanguage(question: string, closer: Outcome, desk: Desk): Promise<Outcome> {
  const asked = readAsked(question)
  if (closer.answer || closer.isContested || closer.falsePremise || asked.definitions.length > 0) return closer
  const found = await answerBySentence(inquiryOf(asked.question, await desk.tools.sources(asked.question), desk))
  return found.answer || found.isContested ? found : { near: [...closer.near, ...found.near] }
}

/** Finds, reads, proposes an answer and confirms it. An ask's `format` may bring options to choose from. */
export async function answerFact(question: string, desk: Desk, format?: AnswerFormat): Promise<Outcome> {
  const asker: Asker = {
    open: (each) => fromEither(each, desk),
    decide: (statement) => fromEither(`Is it true that ${statement.replace(/\.$/, '?')}`, desk, statement),
  }
  const core = readAsked(question).question
  const orSentence = (closer: Outcome) => (format ? closer : inAnyLanguage(question, closer, desk))
  if (!format && !isEnglish(core)) return orSentence(await answerByTables(question, desk))
  const statement = assertionOf(core)
  const given = format?.type === 'choice' ? format.options : undefined
  const isYesOrNo = given ? given.some((option) => /^yes$/i.test(option.trim())) : !/ or \S+$/.test(core)
  if (statement && (isYesOrNo || format?.type === 'bool'))
    return orSentence(await yesOrNo(question, statement, desk, asker))
  const options = given ?? optionsIn(core)?.options ?? (statement && /(\S+) or (\S+?)\??$/.exec(core)?.slice(1))
  if (!options) return orSentence(await asker.open(question))
  const tabled = await answerByTables(question, desk)
  return tabled.answer && options.includes(tabled.answer.text) ? tabled : choose(core, options, asker)
}
