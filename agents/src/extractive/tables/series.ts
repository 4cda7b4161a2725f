// "How did it change?" and "How do they compare?": one measure, over periods or subjects.
import { type Source, writeAmount } from '@scholar-swarm/sdk'
import type { Answer } from '../../evidence/outcome.ts'
import { isNamedIn, withoutSubject } from '../../evidence/scope.ts'
import type { Desk } from '../../evidence/shelf.ts'
import type { Asked } from '../../question/asked.ts'
import { periodsIn, withoutPeriods, yearBefore, yearOf } from '../../text/periods.ts'
import { wordsOf } from '../../text/words.ts'
import { extremeOf } from './comparisons.ts'
import { Finder } from './finder.ts'
import type { Glossary } from './glossary.ts'
import { changeOf, resolveAcross, spanOf } from './phrases.ts'
import { claimOf, type Term } from './terms.ts'

const changing = /^how (?:did|has|have) (.+?) (?:changed?|develop(?:ed)?|evolved?|gr[eo]wn?|trend(?:ed)?)\b(.*)$/i
const comparing = /^(?:how (?:did|does|do) (.+?) (?:compare|differ)\b|compare )(.*)$/i
const maxSubjects = 4

const subjectOf = ({ subject, title }: Source) => subject ?? title
const claimsOf = (terms: Term[]) => terms.flatMap((term) => claimOf(term)?.claim ?? [])

/** From the first to the last. The figures between them come with it, since the way may not be straight. */
function trendOf(terms: Term[], asked: Asked): Answer | undefined {
  const [first, last] = [terms[0], terms.at(-1)]
  const { claim, amount } =
    (first && last && claimOf(changeOf(first, last, asked.inPercent && last.kind !== 'percent'), asked)) ?? {}
  if (!claim || !amount) return undefined
  const size = writeAmount({ ...amount, value: amount.value.replace('-', '') })
  const text = Number(amount.value) === 0 ? 'No change' : `${Number(amount.value) < 0 ? 'Down' : 'Up'} ${size}`
  return { text, amount, claims: [claim, ...claimsOf(terms.slice(1, -1))] }
}

/** Each subject's figure, or its change. It is no answer unless every subject has one. */
function sideBySide(subjects: string[], series: Term[][], asked: Asked): Answer | undefined {
  const answers = series.flatMap((terms): Answer | [] => {
    if (terms.length > 1) return trendOf(terms, asked) ?? []
    const { claim, amount } = (terms[0] && claimOf(terms[0], asked)) ?? {}
    return claim && amount ? { text: writeAmount(amount), claims: [claim] } : []
  })
  if (answers.length < subjects.length) return undefined
  const lead = series.flat().length === subjects.length ? extremeOf(series.flat(), '>') : undefined
  return {
    text: answers.map(({ text }, at) => `${subjects[at]}: ${text}`).join('; '),
    claims: lead ? claimsOf([lead.test]) : answers.flatMap(({ claims }) => claims),
  }
}

export async function answerBySeries(asked: Asked, named: readonly Source[], glossary: Glossary, desk: Desk) {
  const question = asked.question.replace(/[\s?.]+$/, '')
  const change = changing.exec(question)
  const phrase = (change ?? comparing.exec(question))?.slice(1).join(' ')
  // A question that goes on to ask why wants a report.
  if (!phrase || /\b(?:why|what|which|how)\b/i.test(phrase)) return undefined
  const bySubject = Map.groupBy(
    named.filter((source) => isNamedIn(phrase, source)),
    subjectOf,
  )
  const bare = withoutPeriods(named.reduce((rest, source) => withoutSubject(rest, [source]), phrase))
  const measure = bare.replace(/\b(?:over (?:time|the years)|versus|vs)\b/gi, ' ')
  if (wordsOf(measure).length === 0) return undefined
  const given = periodsIn(phrase).sort()
  const span = given.every((period) => period === yearOf(period)) ? spanOf(phrase) : given

  async function seriesIn(sources: readonly Source[]): Promise<Term[]> {
    const finder = new Finder(desk, sources, glossary, `${asked.instructions} ${question}`)
    await finder.gather(`${measure} ${given.join(' ')}`)
    const [only, second] = given
    // A range is answered by its ends where the years between are not to be had.
    const choices = !only
      ? [(await finder.series(measure)).map(({ period = '' }) => period)]
      : second || !change
        ? [span, given]
        : [[yearBefore(only), only]]
    for (const periods of choices) {
      const terms = await resolveAcross(measure, periods, finder, asked)
      if (terms) return terms
    }
    return []
  }

  if (bySubject.size < 2) {
    const terms = change || given.length > 1 ? await seriesIn(named) : []
    return terms.length > 1 ? trendOf(terms, asked) : undefined
  }
  // Two periods that bound no range may each belong to one subject.
  const isShared = given.length === 1 || (given.length > 1 && /\b(?:from|between)\b|\d ?[-–] ?\d/i.test(phrase))
  if (!isShared || bySubject.size > maxSubjects) return undefined
  const subjects = [...bySubject.keys()].sort()
  return sideBySide(subjects, await Promise.all(subjects.map((each) => seriesIn(bySubject.get(each) ?? []))), asked)
}
