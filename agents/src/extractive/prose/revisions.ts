// A later message or paper may change an answer or call it off, without using all of the question's words.
import type { Passage } from '@scholar-swarm/sdk'
import type { Outcome } from '../../evidence/outcome.ts'
import type { Statement } from '../../evidence/statements.ts'
import { asserted } from '../../text/mooted.ts'
import { keysOf, lacking, type Word, wordsOf } from '../../text/words.ts'
import { type Inquiry, searchProse, sentencesOf } from './inquiry.ts'
import { canAnswer, isHeaderLine, mailOf } from './messages.ts'
import { claimOf, dateOf, isSameAnswer } from './rivals.ts'
import { sortOf, thingsIn } from './sorts.ts'

const changing =
  /\b(?:mov(?:ed|ing)|postponed|delayed|pushed|brought forward|rescheduled|switch(?:ed|ing)|changed|revised|amended|corrected|cut|raised|increased|reduced|lowered|extended|shortened|gone (?:up|down)|risen|dropped|slipped|passed|handed|transferred)\b/i
const replacing = /\b(?:instead|now|new|correction|replac\w+|(?:takes?|taking|taken|took) over|actually)\b/i
const shifting =
  /\b(?:sooner|earlier|later|longer|shorter|more|less|extra) than\b|\b(?:days?|weeks?|months?|hours?) (?:sooner|earlier|later)\b/i
const callingOff =
  /\b(?:cancell?ed|called off|scrapped|withdrawn|withdrew|(?:pulled|dropped|backed) out|no longer|on hold|has left|resigned)\b/i
const denying = /\b(?:no|not|cannot)\b(?! (?:change|be chang|mov))|n['’]t\b/i
/** Words by which a question asks for a value, and which say nothing of what it is the value of. */
const light = keysOf('cost price take place held happen due date time start begin get go back forward up down out off')
const asksOfEarlier = /\b(?:original|initial|first|earlier|previous|before|old)/i

/** Those of the question's words that tell its matter from the others of a thread. */
function matterOf({ words }: Inquiry, thread = ''): Word[] {
  const weighty = words.filter(({ key }) => !light.has(key))
  const own = lacking(weighty, thread)
  return own.length > 0 ? own : weighty
}

const hasAny = (words: readonly Word[], text: string) => lacking(words, text).length < words.length

/** The things in a sentence that could stand in an answer's place. */
function othersIn({ text }: Statement, answer: string, { question }: Inquiry) {
  return thingsIn(asserted(text, question), sortOf(answer)).filter(
    (each) => !isSameAnswer(each.text, answer) && lacking(wordsOf(each.text), question).length > 0,
  )
}

/** The 3 May of "we have moved the launch to 3 May" or "it is now on 3 May", where nothing but the question's matter can be what has moved. */
function changedTo(later: Statement, main: Statement, answer: string, inquiry: Inquiry): string | undefined {
  const { text } = later
  const [next, another] = othersIn(later, answer, inquiry).filter(({ start }) =>
    / (?:to|is|are|now)(?: on| in| at)? (?:the )?$/.test(text.slice(0, start)),
  )
  const clause =
    text
      .slice(0, next?.start)
      .split(/[:;] |, (?:so |and |but )?/)
      .at(-1) ?? ''
  const isChange = / to (?:the )?$/.test(clause) ? changing.test(clause) : /\b(?:new|now)\b/i.test(clause)
  if (!next || another || !isChange || /\b(?:not|if)\b|n['’]t\b/i.test(text)) return undefined
  const thread = mailOf(main.passage)?.thread
  const moved = wordsOf(clause.replace(changing, '').replace(replacing, '')).filter(({ key }) => !light.has(key))
  const matter = matterOf(inquiry, thread)
  const isWhole =
    lacking(inquiry.words, thread).every(({ key }) => light.has(key)) || lacking(matter, clause).length === 0
  const isNamed = text.includes(answer.replace(/^the /i, '')) || (isWhole && hasAny(matter, clause))
  return isNamed && lacking(moved, inquiry.question, answer).length === 0 ? next.text : undefined
}

/** The sentences of a thread's later messages that put an answer in doubt, the latest last. */
async function inThread(main: Statement, answer: string | undefined, inquiry: Inquiry): Promise<Statement[]> {
  const own = mailOf(main.passage)
  if (!own) return []
  const dateIn = (passage: Passage) => (mailOf(passage)?.thread === own.thread && mailOf(passage)?.date) || ''
  const found = await searchProse(`${own.thread} ${inquiry.question} ${answer ?? ''}`, inquiry, false)
  const later = found.filter((each) => dateIn(each) > own.date).sort((a, b) => dateIn(a).localeCompare(dateIn(b)))
  const matter = matterOf(inquiry, own.thread)
  const isTold = lacking(matter, own.thread).length > 0
  const name = answer && sortOf(answer) === 'name' ? lacking(wordsOf(answer), inquiry.question, own.thread) : []
  return later.flatMap((passage, at) =>
    sentencesOf(passage).filter((each) => {
      const text = asserted(each.text, inquiry.question)
      if (isHeaderLine(text)) return false
      const isNamed = hasAny(name, text)
      const isTouched = hasAny(matter, text) || isNamed
      const isChange = changing.test(text) || replacing.test(text)
      if (isTouched && (callingOff.test(text) || denying.test(text) || shifting.test(text))) return true
      // "The mayor is away, so ..."
      if (isNamed && /\bso\b/.test(text.split(', ').slice(1).join())) return true
      if (answer === undefined) return isTouched && isChange
      if (othersIn(each, answer, inquiry).length === 0) return isTouched && changing.test(text) && !/ to /.test(text)
      if (sortOf(answer) === 'name') return isTouched && (isChange || isNamed || isTold)
      // Once a reply has brought a matter up, the next may give its figure without naming it again.
      const isRaised = isTold && later.slice(0, at).some((reply) => hasAny(matter, reply.text))
      return (
        isTouched ||
        (!isTold && canAnswer(each, inquiry)) ||
        isRaised ||
        (isChange && (/^(?:It|That|This)\b/.test(text) || text.includes(answer)))
      )
    }),
  )
}

/** The sentences of other papers that say that the matter was changed or called off. One with no date may be the later. */
function inPapers(
  main: Statement,
  answer: string | undefined,
  ranked: readonly Statement[],
  inquiry: Inquiry,
): Statement[] {
  const { source } = main.passage
  const matter = matterOf(inquiry)
  const isRevision = (each: Statement) => {
    const other = each.passage.source
    const isLater = dateOf(each) && dateOf(main) ? dateOf(each) > dateOf(main) : !changing.test(main.text)
    if (other.id === source.id || other.kind !== 'document' || other.subject !== source.subject || !isLater)
      return false
    if (lacking(matter, each.text).length > (matter.length > 2 && each.text.includes(`from ${answer} to `) ? 1 : 0))
      return false
    const text = asserted(each.text, inquiry.question)
    const others = answer ? othersIn(each, answer, inquiry) : []
    const isTo = others.some(({ start }) => / to (?:the )?$/.test(text.slice(0, start)))
    if (isTo && (changing.test(text) || text.includes(`from ${answer} to `))) return true
    return dateOf(each) > dateOf(main) && (callingOff.test(text) || (others.length > 0 && replacing.test(text)))
  }
  return ranked.filter(isRevision).sort((a, b) => dateOf(a).localeCompare(dateOf(b)))
}

/**
 * What becomes of an answer that was changed later: the new one where that is plain, and otherwise none. A yes or a no
 * has no `answer` to look for.
 */
export async function revised(
  main: Statement | undefined,
  answer: string | undefined,
  ranked: readonly Statement[],
  inquiry: Inquiry,
): Promise<Outcome | undefined> {
  if (!main || asksOfEarlier.test(inquiry.question)) return undefined
  const replies = await inThread(main, answer, inquiry)
  const papers = inquiry.isPresent && replies.length === 0 ? inPapers(main, answer, ranked, inquiry) : []
  const last = [...replies, ...papers].at(-1)
  if (!last) return undefined
  const handedTo =
    answer && new RegExp(`\\bfrom ${RegExp.escape(answer)} to ([^,;.(]+)`, 'i').exec(last.text)?.[1]?.trim()
  const text =
    answer &&
    dateOf(last) &&
    dateOf(main) &&
    (changedTo(last, main, answer, inquiry) ?? (papers.length > 0 && handedTo))
  if (text) return { answer: { text, claims: [last, main].map(claimOf) }, near: [] }
  // An ask's critics read only the claims, and would take the old answer from its sentence if that came without the rest.
  return { near: (replies.length > 0 ? replies.slice(-3) : [last, main]).map(claimOf), isContested: true }
}
