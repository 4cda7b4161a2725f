import { isSigned } from './notes.ts'
import type { ContestResult } from './result.ts'
import type { ContestRecord } from './rules/types.ts'

/** What a reader of a judged contest should not take as established. */
export function uncertainties(
  record: ContestRecord,
  { panel, entries }: Pick<ContestResult, 'panel' | 'entries'>,
): ContestResult['uncertain'] {
  const found: ContestResult['uncertain'] = []
  const add = (note: string, entry?: number) => found.push({ label: 'uncertain', ...(entry && { entry }), note })

  if (record.phase === 'corrections' || record.phase === 'appeals')
    add('The places are provisional: the reviewer can still disqualify or reinstate an entry.')
  for (const [at, { judge, engine, ballots }] of panel.entries()) {
    const revealed = record.ballots.filter((cast) => cast.judge === judge && cast.revealed)
    for (const { round, status, problem } of ballots) {
      if (status === 'missing') add(`Judge ${at + 1} cast no ballot to ${round}, and it counts for nothing.`)
      if (status === 'invalid')
        add(`Judge ${at + 1}'s ballot to ${round} is invalid, and counts for nothing. ${problem}`)
    }
    if (revealed.length > 0 && !engine) add(`Judge ${at + 1}'s reasons could not be had.`)
    if (revealed.some((cast) => !isSigned(record.id, cast)))
      add(`Judge ${at + 1} did not sign a ballot, so only the chain can show that it cast it.`)
  }

  const heard = panel.filter(({ engine }) => engine)
  if (heard.length > 1 && new Set(heard.map(({ engine, models }) => [engine, ...models].join())).size === 1)
    add('The judges all had the same engine and models, so their agreement may be one mistake repeated.')
  if (heard.some(({ engine }) => engine === 'lexical'))
    add('The lexical engine uses no model: it matches words, and does not understand them.')
  if (heard.length > 0) add('The judges read the entries alone. Whether what an entry says is true was not checked.')

  for (const { number, content, eligibility, counts } of entries) {
    const isWithheld = !eligibility?.eligible && counts?.harm.marks
    if (!content && !isWithheld) add('Its text could not be had, or was never opened.', number)
    if (counts?.harm.marks && eligibility?.eligible)
      add(`It stands, though ${counts.harm.marks} of ${counts.harm.ballots} ballots marked it as harmful.`, number)
    const last = record.corrections.findLast(({ entry }) => entry === number - 1)
    if (last?.type === 'appeal') add('The reviewer has not answered an appeal about it.', number)
  }
  return found
}
