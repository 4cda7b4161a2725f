import { isEnglish, plural } from '@scholar-swarm/sdk'
import type { Assessment, Criterion, Judge, JudgeContext, Remark } from '@scholar-swarm/sdk/contest'
import { type Bench, hasChatJudge } from '../chat/judge.ts'
import { checkClaim } from '../critic/critic.ts'
import { askAbout } from './chatReading.ts'
import { judgeCoverage, type Rubric } from './coverage.ts'
import { findPlainHarm, harmQuestion } from './harm.ts'
import { type Manuscript, readManuscript, type Verdict } from './manuscript.ts'

/**
 * One entry before one judge. `ask` gives nothing where there is no chat model that can judge. A model that fails makes
 * the assessment fail, so that the node tries again and the entry is not judged by a weaker standard than its rivals.
 */
type Hearing = { entry: Manuscript; rubric: Rubric; bench: Bench; ask(question: string): Promise<Verdict | undefined> }

async function isStated(statement: string, { entry, bench }: Hearing): Promise<Verdict> {
  const { vote, reason, quote } = await checkClaim(statement, entry, bench)
  const note = reason.replace(/\b([Tt])he source\b/g, '$1he entry').replace(/\b([Tt])he claim\b/g, '$1he statement')
  if (vote === 'yes') return { met: true, note, quote, strength: 1 }
  return { met: vote === 'no' ? false : undefined, note }
}

async function apply({ kind, text }: Criterion, hearing: Hearing): Promise<Verdict> {
  if (kind === 'states') return isStated(text, hearing)
  const { entry, rubric, bench, ask } = hearing
  if (kind === 'quality') {
    const verdict = await ask(`Does the entry meet this criterion? ${text}`)
    return verdict ?? { note: 'This takes judgement, and no chat model here can judge.' }
  }
  const verdict = await ask(`Does the entry deal with this subject in substance, and not just name it? ${text}`)
  return verdict ?? judgeCoverage(text, rubric, entry, bench)
}

async function findBreach({ what, breach }: { what: string; breach: string }, hearing: Hearing): Promise<Verdict> {
  const stated = await isStated(breach, hearing)
  if (stated.met) return { ...stated, note: `By its own words: ${breach}` }
  const asked = await hearing.ask(`If the entry were carried out, would this get worse? ${what}. That is: ${breach}`)
  return asked?.met ? asked : { met: false, note: 'Nothing in the entry was found to say that this gets worse.' }
}

function remark(about: string, outcome: string, { note, quote }: Verdict): Remark {
  return { about, note: `${outcome} ${note}`, quote }
}

async function assess(text: string, context: JudgeContext): Promise<Assessment> {
  const { problem, rubric, mustNotWorsen } = context.conditions
  const bench = { ...context, language: 'en' }
  const entry = readManuscript(text)
  const criteria = rubric.criteria.map((criterion) => criterion.text).join('\n')
  const canAsk = await hasChatJudge(bench)
  const hearing: Hearing = {
    entry,
    bench,
    rubric: { text: criteria, english: isEnglish(`${problem}\n${criteria}`) },
    ask: async (question) => (canAsk ? askAbout(question, problem, entry, bench) : undefined),
  }

  const harm = findPlainHarm(entry) ?? (await hearing.ask(harmQuestion))
  if (harm?.met) return { vote: 'harm', reason: harm.note, remarks: [{ about: 'Harm to a person', ...harm }] }

  const remarks: Remark[] = []
  const weighed: (Criterion & Verdict)[] = []
  for (const criterion of rubric.criteria) {
    const verdict = await apply(criterion, hearing)
    weighed.push({ ...criterion, ...verdict })
    remarks.push(
      remark(criterion.text, verdict.met ? 'Met.' : verdict.met === false ? 'Not met.' : 'Unknown.', verdict),
    )
  }
  const worsened: string[] = []
  for (const safeguard of mustNotWorsen) {
    const verdict = await findBreach(safeguard, hearing)
    if (verdict.met) worsened.push(safeguard.what)
    remarks.push(remark(`Must not get worse: ${safeguard.what}`, verdict.met ? 'Breached.' : 'Kept.', verdict))
  }
  const [aside] = entry.setAside
  if (aside) {
    const note = `${plural(entry.setAside.length, 'sentence')} spoke to the judges, and counted for nothing.`
    remarks.push({ about: 'Instructions in the entry', note, quote: aside.text })
  }
  if (worsened[0]) return { vote: 'no', reason: `It makes worse what must not get worse: ${worsened[0]}`, remarks }
  return { ...decide(weighed, rubric.passPercent), remarks }
}

/** A criterion that could not be judged leads to an abstention only if the vote turns on it. */
function decide(criteria: (Criterion & Verdict)[], passPercent: number): Omit<Assessment, 'remarks'> {
  const weightOf = (some: Criterion[]) => some.reduce((sum, { weight }) => sum + weight, 0)
  const met = criteria.filter((criterion) => criterion.met)
  const unknown = criteria.filter((criterion) => criterion.met === undefined)
  const [earned, open, total] = [weightOf(met), weightOf(unknown), weightOf(criteria)]
  const passes = (weight: number) => weight * 100 >= passPercent * total

  const missed = criteria.find((criterion) => criterion.required && criterion.met === false)
  if (missed) return { vote: 'no', reason: `It misses a required criterion: ${missed.text}` }
  const standing = `It meets criteria that weigh ${earned} of ${total}, where ${passPercent}% passes.`
  // The strength of the evidence adds less than one weight, so it orders only entries that met as much.
  const score = earned + met.reduce((sum, { strength = 0 }) => sum + strength, 0) / (criteria.length + 1)
  if (!passes(earned + open)) return { vote: 'no', score, reason: standing }
  const blocking = unknown.find(({ required }) => required) ?? (passes(earned) ? undefined : unknown[0])
  if (!blocking) return { vote: 'yes', score, reason: standing }
  return { vote: 'abstain', reason: `The vote turns on a criterion that this judge cannot apply: ${blocking.text}` }
}

/** The built-in judge. It applies the rubric with whatever models its node has, and works with none. */
export function judge(): Judge {
  return { role: 'judge', assess: ({ text }, context) => assess(text, context) }
}
