import { type ApprovedClaim, type Context, countWords, type Sentence, type Task } from '@scholar-swarm/sdk'
import { type Angle, anglesOf, facetStrength, inFull, isOnTopic, namesSubject } from '../evidence/angles.ts'
import { bestFirst, keyOf } from '../evidence/ranking.ts'
import { isDefinition, prominence, topicalScore } from '../evidence/topical.ts'
import { mannerFit } from '../question/facets.ts'
import type { Reading } from '../question/reading.ts'
import { keyConcepts } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { splitSentences } from '../text/sentences.ts'
import { inSentence, listOf } from '../text/wording.ts'
import { type Body, type Material, Page } from './page.ts'

/** A claim, with the number of the angle that it speaks to. */
type Entry = { claim: ApprovedClaim; angle: number }
type Section = { aspect: string; angles: Angle[]; queue: Entry[]; written: (Entry & { sentence: Sentence })[] }

/** The share of the report's words that its opening answer may take. */
const openingShare = 0.25

function angleOf(claim: ApprovedClaim, angles: Angle[]): number {
  const fit = (angle: Angle) =>
    isOnTopic(claim, angle) ? topicalScore(claim, angle) + (facetStrength(claim, angle) >= 0.45 ? 0.25 : 0) : 0
  const fits = angles.map(fit)
  return fits.indexOf(Math.max(...fits))
}

/** Researchers hand in their best first. That order is kept, with the angles taking turns so that each is heard. */
function sectionFor(task: Task, claims: ApprovedClaim[], context: Context): Section {
  const angles = anglesOf(task, context)
  const entries = claims
    .filter((claim) => claim.task.aspect === task.aspect)
    .map((claim) => ({ claim, angle: angleOf(claim, angles) }))
  const turn = (entry: Entry) => entries.filter(({ angle }) => angle === entry.angle).indexOf(entry)
  return { aspect: task.aspect, angles, queue: entries.toSorted((a, b) => turn(a) - turn(b)), written: [] }
}

/** Angle by angle, and where sentences come from one source, together and in that source's order. */
function inReadingOrder({ written }: Section): Sentence[] {
  const sourceRank = ({ claim }: Entry) =>
    written.findIndex((other) => other.claim.passage.source.id === claim.passage.source.id)
  const place = ({ claim: { passage, quote } }: Entry) =>
    passage.index + passage.text.indexOf(quote) / passage.text.length
  return written
    .toSorted((a, b) => a.angle - b.angle || sourceRank(a) - sourceRank(b) || place(a) - place(b))
    .map(({ sentence }) => sentence)
}

/** What speaks of many kinds belongs to none of them, and what speaks of just one is no overview. */
function sortOutKinds(general: Section, kinds: Section[]): void {
  const named = ({ claim }: Entry) =>
    kinds.filter(({ angles: [angle] }) => angle?.subject.size && namesSubject(inFull(claim), angle))
  general.queue = general.queue.filter((entry) => named(entry).length !== 1)
  for (const kind of kinds) {
    const isOwn = (entry: Entry) =>
      named(entry).length < 3 || kind.angles.some((angle) => prominence(entry.claim, angle) > 0.9)
    // A third sentence from one paragraph, with no figure or facet to it, only says the same again.
    const isThird = (entry: Entry, at: number) =>
      entry.angle === 0 &&
      !/\d/.test(entry.claim.text) &&
      kind.queue.slice(0, at).filter(({ claim }) => keyOf(claim.passage) === keyOf(entry.claim.passage)).length >= 2
    const kept = kind.queue.filter((entry, at) => isOwn(entry) && !isThird(entry, at))
    if (kept.length > 0) kind.queue = kept
  }
}

/** No one source need list the kinds that the sources name between them, so the list is an inference. */
function listKinds(phrase: string, sections: Section[], page: Page): Sentence[] {
  const kinds = sections.flatMap(({ aspect, angles: [angle], queue }) => {
    const naming = queue.find(({ claim }) => concepts(aspect).isSubsetOf(concepts(claim.text)))
    const named = naming ?? queue.find(({ claim }) => angle && namesSubject(claim.text, angle))
    return named && !aspect.endsWith('?') ? { kind: inSentence(aspect), id: named.claim.id } : []
  })
  const text = `The sources point to ${listOf(kinds.map(({ kind }) => kind))} as ${phrase}.`
  const sentence =
    kinds.length > 1 && page.admit({ text, claims: kinds.slice(0, 8).map(({ id }) => id), inference: true })
  return sentence ? [sentence] : []
}

/** Takes the first claim of a section that can still be stated. */
function takeNext(section: Section, page: Page) {
  for (let entry = section.queue.shift(); entry; entry = section.queue.shift()) {
    const asked = new Set(section.angles.flatMap(({ wanted }) => keyConcepts(wanted)))
    const sentence = !page.echoes(entry.claim, asked) && page.state(entry.claim, section.aspect)
    if (sentence) return { ...entry, sentence }
  }
  return undefined
}

/** Takes from a section what sums it up. In a comparison that has to speak of every side, in one sentence or several. */
function headlines(section: Section, subjects: string[], page: Page): Sentence[] {
  const { angles, queue } = section
  const worth = (entry: Entry, place: number) => {
    const angle = angles[entry.angle]
    const fit = angle
      ? topicalScore(entry.claim, angle) +
        0.15 * prominence(entry.claim, angle) +
        0.2 * mannerFit(angle.question, entry.claim.text)
      : 0
    const isPair = splitSentences(entry.claim.text).length > 1
    return {
      entry,
      score:
        (isPair ? -0.12 : 0) +
        0.6 * fit -
        0.04 * place -
        (subjects.length === 0 && entry.angle > 0 ? 0.1 : 0) -
        0.004 * Math.max(0, countWords(entry.claim.text) - 32),
    }
  }
  const ranked = bestFirst(queue.map(worth))
    .map(({ entry }) => entry)
    .filter(({ claim }) => page.words === 0 || !isDefinition(claim.text))
  const speaksOf = ({ claim }: Entry, subject: string) => concepts(inFull(claim)).has([...concepts(subject)][0] ?? '')
  const onAll = ranked.find((entry) => subjects.every((subject) => speaksOf(entry, subject)))
  const onEach = subjects.flatMap((subject) => ranked.find((entry) => speaksOf(entry, subject)) ?? [])
  const chosen = onAll ? [onAll] : onEach.length < queue.length ? onEach : []
  section.queue = queue.filter((entry) => !chosen.includes(entry))
  return chosen.flatMap(({ claim }) => page.state(claim) ?? [])
}

/** Opens with the answer, then shares the remaining words evenly among the aspects. */
export function draftTopics(reading: Reading, material: Material, context: Context): Body {
  const page = new Page(
    material,
    context,
    reading.shape === 'comparison' ? reading.aspects.join(' ') : context.question,
  )
  const firsts = material.tasks.filter((task, at, all) => all.findIndex(({ aspect }) => aspect === task.aspect) === at)
  // A follow-up on one of a task's questions belongs right after that task.
  const parent = (task: Task) => firsts.findIndex(({ question }) => question.includes(task.question))
  const sections = firsts
    .toSorted((a, b) => parent(a) - parent(b))
    .map((task) => sectionFor(task, material.claims, context))
  const isNamed = reading.shape === 'parts' || (reading.shape === 'comparison' && reading.aspects.length > 0)
  // Where the question names no aspects, the first task asked the whole of it.
  const general = isNamed ? undefined : sections[0]
  const specific = sections.filter((section) => section !== general)
  if (reading.shape === 'kinds' && general && specific.length > 1)
    sortOutKinds(
      general,
      specific.filter(({ aspect }) => !aspect.endsWith('?')),
    )
  const opening = reading.shape === 'kinds' ? listKinds(reading.phrase, specific, page) : []

  const speakers =
    general && general.queue.length + opening.length > 0 ? [general, general, general].slice(opening.length) : specific
  const subjects = reading.shape === 'comparison' ? reading.subjects : []
  const isBrief = specific.every(({ queue }) => queue.length === 1)
  for (const section of speakers) {
    // An aspect's only claim stays in its section, unless no aspect has more to give.
    const keepsOne = section === general || section.queue.length > 1 || isBrief
    const hasRoom =
      opening.length === 0 || page.words < context.words * (section === general ? openingShare / 2 : openingShare)
    if (keepsOne && hasRoom) opening.push(...headlines(section, subjects, page))
  }
  // A list of kinds is an overview already.
  const turns =
    general && (reading.shape !== 'kinds' || specific.length < 2 || opening.length < 2)
      ? [...specific, general]
      : specific
  // Those that the opening had no room for go first, in case the words run out.
  const hasSpoken = ({ aspect }: Section) =>
    Number(
      material.claims.some(
        ({ id, task }) =>
          task.aspect === aspect && opening.some(({ claims, inference }) => !inference && claims.includes(id)),
      ),
    )
  const inTurn = turns.toSorted((a, b) => hasSpoken(a) - hasSpoken(b))
  while (turns.some(({ queue }) => queue.length > 0)) {
    for (const section of inTurn) {
      const taken = takeNext(section, page)
      if (taken) section.written.push(taken)
    }
  }
  const sentences = [...opening, ...sections.flatMap(inReadingOrder)]
  const isFollowUp = ({ aspect }: Section) =>
    firsts.some(({ question }) => question !== aspect && question.includes(aspect) && aspect.endsWith('?'))
  const isHeard = ({ aspect }: Section) => material.claims.some(({ task }) => task.aspect === aspect)
  return {
    answered: isNamed ? sections.filter((each) => !isFollowUp(each)).every(isHeard) : sentences.length > 0,
    sentences,
  }
}
