import type { ApprovedClaim, Context, Sentence, Task } from '@scholar-swarm/sdk'
import { isOwn, nameIn } from '../evidence/dossier.ts'
import { repeats } from '../evidence/repeats.ts'
import { namesOf } from '../evidence/scope.ts'
import { inVoice } from '../evidence/standing.ts'
import type { Reading } from '../question/reading.ts'
import { coverage, subjectIn, wantedBy } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { inSentence, listOf } from '../text/wording.ts'
import { type Body, type Material, maxCitations, Page } from './page.ts'

/** The claims of one aspect that are still to be stated, best first as researchers hand them in, and those that are. */
type Section = { aspect: string; queue: ApprovedClaim[]; written: { claim: ApprovedClaim; sentence: Sentence }[] }

/** The share of the report's words after which its opening takes no further sentence. */
const openingShare = 0.25
/** How many sentences open a report whose first task asked the whole question. */
const openingSentences = 2

/** Of a question of five words or more, one in five may be put in other words. A shorter one has none to spare. */
const leastCoverage = 0.8

/** Whether a task's evidence has, somewhere, the words that it asks about. A market for power is no stock market. */
function isAnswered(task: Task, claims: ApprovedClaim[]): boolean {
  const passages = claims.filter((claim) => claim.task.aspect === task.aspect).map(({ passage }) => passage)
  const read = passages.map(
    ({ source, heading = '', text }) => `${namesOf(source)} ${source.author ?? ''} ${source.id} ${heading} ${text}`,
  )
  return read.length > 0 && coverage(subjectIn(wantedBy(task.question)), read.join(' ')) >= leastCoverage
}

/** Of several sentences in a row from one source, only the first says whose they are. */
function voiced(written: Section['written']): Sentence[] {
  return written.map(({ claim, sentence }, at) => {
    const [byline] = inVoice(claim)
    const isSameVoice = written[at - 1]?.sentence.text.startsWith(byline)
    return isSameVoice ? { ...sentence, text: sentence.text.replace(byline, '') } : sentence
  })
}

/** Sentences from one source stand together, in that source's order. The subject's own word comes first. */
function inReadingOrder({ written }: Section): Sentence[] {
  const sourceRank = ({ task, passage: { source } }: ApprovedClaim) =>
    written.findIndex(({ claim }) => claim.passage.source.id === source.id) -
    (isOwn(source, nameIn(task.question)) ? written.length : 0)
  const place = ({ passage, quote }: ApprovedClaim) => passage.index + passage.text.indexOf(quote) / passage.text.length
  return voiced(written.toSorted(({ claim: a }, { claim: b }) => sourceRank(a) - sourceRank(b) || place(a) - place(b)))
}

/** No one sentence need list the kinds that the headings name, so the list is an inference. */
function listKinds(kinds: string, sections: Section[], page: Page): Sentence[] {
  const found = sections.flatMap(({ aspect, queue: [claim] }) => (claim ? { name: inSentence(aspect), claim } : []))
  const text = `The sources point to ${listOf(found.map(({ name }) => name))} as ${kinds}.`
  const claims = found.slice(0, maxCitations).map(({ claim }) => claim.id)
  return [(found.length > 1 && page.admit({ text, claims, inference: true })) || []].flat()
}

/** Opens with the answer, then shares the remaining words evenly among the aspects. Custom claims are stated apart. */
export function draftTopics(reading: Reading, given: Material, context: Context): Body {
  const material = { ...given, claims: given.claims.filter(({ custom }) => !custom) }
  const sections = [...new Set(material.tasks.map(({ aspect }) => aspect))].map(
    (aspect): Section => ({ aspect, queue: material.claims.filter(({ task }) => task.aspect === aspect), written: [] }),
  )
  const isListed = reading.shape === 'parts'
  // Where each part is asked of several subjects, a sentence keeps the label that says which it is about.
  const isOfOne = !isListed || reading.parts.every((part) => part.length === 2)
  const page = new Page(material, context, isOfOne ? context.question : '')
  function take({ queue }: Section, aspect?: string) {
    for (let claim = queue.shift(); claim; claim = queue.shift()) {
      const sentence = !page.echoes(claim, concepts(context.question)) && page.state(claim, aspect)
      if (sentence) return [{ claim: material.claims.find(({ id }) => id === sentence.claims[0]) ?? claim, sentence }]
    }
    return []
  }

  const [general, ...specific] = sections
  const opening = reading.shape === 'open' && reading.kinds ? listKinds(reading.kinds, specific, page) : []
  /** What a section has found as well belongs in that section. */
  function leaveToSections() {
    const isTheirs = (claim: ApprovedClaim) => specific.some(({ queue }) => queue.some((own) => repeats(claim, own)))
    if (general && !isListed) general.queue = general.queue.filter((claim) => !isTheirs(claim))
  }
  if (opening.length > 0) leaveToSections()
  const others = opening.length > 0 ? [] : sections
  const speakers = !isListed && general?.queue.length ? Array<Section>(openingSentences).fill(general) : others
  // An aspect's only claim stays in its section, unless no aspect has more to give.
  const isBrief = sections.every(({ queue }) => queue.length <= 1)
  const taken: Section['written'] = []
  for (const section of speakers) {
    const canSpare = isBrief || section.queue.length > 1 || (section === general && !isListed)
    if (canSpare && page.words < context.words * openingShare) taken.push(...take(section))
  }
  leaveToSections()
  while (sections.some(({ queue }) => queue.length > 0)) {
    for (const section of sections) section.written.push(...take(section, section.aspect))
  }
  const sentences = [...opening, ...voiced(taken), ...sections.flatMap(inReadingOrder)]
  const answers = material.tasks.map((task) => isAnswered(task, given.claims))
  return { answered: isListed ? answers.every(Boolean) : answers.some(Boolean), sentences }
}
