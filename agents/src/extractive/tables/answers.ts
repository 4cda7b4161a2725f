// Answers a question from tables: by a cell, a calculation, a comparison or a tally.
import { type Source, writeAmount } from '@scholar-swarm/sdk'
import { openGlossary } from '../../evidence/glossary.ts'
import type { Outcome } from '../../evidence/outcome.ts'
import { withoutSubject } from '../../evidence/scope.ts'
import type { Desk } from '../../evidence/shelf.ts'
import type { Asked } from '../../question/asked.ts'
import { extremeOf, highest, lowest, whichPeriod } from './comparisons.ts'
import { Finder } from './finder.ts'
import { resolvePhrase } from './phrases.ts'
import { answerByTally } from './records/tally.ts'
import { otherWordsFor } from './records/tokens.ts'
import { answerBySeries } from './series.ts'
import { judgeByCells } from './statements.ts'
import { cellsIn, claimOf, claimOfCell, type Term } from './terms.ts'

const maxRivals = 4

const whichTime =
  /\b(?:(?:in|for|during|at) )?(?:which|what) (?:fiscal |financial )?(?:year|period|quarter)s?(?:\(s\))?(?: end)?\b/i
const yesOrNo = /^(?:is|are|was|were|did|does|do|has|have|had)\b/i
const asking =
  /\b(?:what|how (?:much|many|large|big|high)|which|who|where|when|listed|calculate|compute|represented by)\b/gi
/** After "did", these only say that a company had a figure. */
const having = /(?<=\b(?:did|does)\b.*)\b(?:pay out|have|make|earn|generate|spend|incur|report|recogni[sz]e)\b/i

/** "Which was higher in 2019, A or B?" */
async function whichOption(question: string, finder: Finder, asked: Asked) {
  const [, stem = '', list = ''] = /^which(?: \w+(?= (?:had|has|was|is)))?(.+?)[,:] (.+ or .+)$/i.exec(question) ?? []
  const sign = highest.test(stem) ? '>' : lowest.test(stem) ? '<' : undefined
  if (!sign) return undefined
  const options = list.split(/,? or |, /)
  const terms: Term[] = []
  for (const option of options) {
    const term = await resolvePhrase(`${option} ${stem.replace(sign === '>' ? highest : lowest, ' ')}`, finder, asked)
    if (!term) return undefined
    terms.push(term)
  }
  const found = extremeOf(terms, sign)
  return found && { text: options[found.at] ?? '', test: found.test }
}

export async function answerFromTables(asked: Asked, named: readonly Source[], desk: Desk): Promise<Outcome> {
  const question = withoutSubject(asked.question, named).replace(/[\s?.]+$/, '')
  const finder = new Finder(desk, named, await openGlossary(desk), `${asked.instructions} ${question}`)
  await finder.gather(question)
  const others = otherWordsFor(question)
  if (others.length > 0) await finder.gather(`${question} ${others.join(' ')}`)
  await finder.gatherCrowdedOut(question)
  if (finder.passages.length === 0 && named.length === 0) return { near: [] }
  const unsettled = () => ({
    near: finder.rivals.slice(0, maxRivals).map(claimOfCell),
    isContested: finder.rivals.length > 0,
  })

  const series = await answerBySeries(asked, named, finder.glossary, desk)
  if (series) return { answer: series, near: [] }
  const length = (['year', 'quarter'] as const).find((each) =>
    whichTime.exec(question.toLowerCase())?.[0].includes(each),
  )
  const chosen = whichTime.test(question)
    ? await whichPeriod(question.replace(whichTime, ' '), finder, length)
    : await whichOption(question, finder, asked)
  const comparison = chosen && claimOf(chosen.test)
  if (comparison) return { answer: { text: chosen.text, claims: [comparison.claim] }, near: [] }
  if (yesOrNo.test(question)) {
    const verdict = await judgeByCells(question.replace(yesOrNo, ''), finder)
    return verdict ? { answer: { text: verdict.holds ? 'Yes' : 'No', claims: verdict.claims }, near: [] } : unsettled()
  }
  if (/^(?:why|how (?!much|many|large|big|high))\b/i.test(question)) return { near: [] }

  const tally = await answerByTally(question, named, finder.passages, desk, asked)
  if (tally) return tally
  const phrase = question
    .replace(
      /\b(?:by )?(?:what|how many) (percent(?:age)?) (?:did|has|have)\b(.+?) (?:gr[eo]wn?|r[io]sen?|f[ae]ll(?:en)?|(?:in|de)creased?|changed?|declined?|drop(?:ped)?)\b/i,
      '$1 change in $2',
    )
    .replace(/(?<=\b(?:does|do|did)\b.+)\bcost\b/i, 'price')
    .replace(having, ' ')
    .replace(asking, ' ')
    .replace(/^\s*(?:is|was|are|were|did|does)\b/i, '')
  const term = whichTime.test(question) ? undefined : await resolvePhrase(phrase, finder, asked)
  const [first] = term ? cellsIn(term) : []
  if (term?.parts.length === 1 && first && !first.cell.value) {
    return { answer: { text: first.cell.text, claims: [claimOfCell(first)] }, near: [] }
  }
  const wantsWords = /^(?:who|where|when|which)\b/i.test(question)
  const made = term && claimOf(term, asked)
  if (made?.amount && first && (!wantsWords || /^\d{4}$/.test(first.cell.text))) {
    const text = wantsWords ? first.cell.text : writeAmount(made.amount)
    return { answer: { text, amount: made.amount, claims: [made.claim] }, near: [] }
  }
  return unsettled()
}
