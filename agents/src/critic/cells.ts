// Judges wording that rests on a table. The node has checked the cells and the arithmetic already.
import { type Judgement, type Passage, type SourcedClaim, writeAmount } from '@scholar-swarm/sdk'
import { attempt } from '../chat/attempt.ts'
import { askVerdict, type Bench, hasChatJudge } from '../chat/judge.ts'
import { withoutSubject } from '../evidence/scope.ts'
import { passagesOf, shelfOf } from '../evidence/shelf.ts'
import { Finder } from '../extractive/tables/finder.ts'
import { openGlossary } from '../extractive/tables/glossary.ts'
import { judgeByCells, spelledOut } from '../extractive/tables/statements.ts'
import { wordingOf } from '../extractive/tables/wording.ts'

/** A passage's text, with each number of a table written out in its unit and scale. */
export function inFullNumbers({ text, table }: Pick<Passage, 'text' | 'table'>): string {
  return table
    ? text
        .split('\n')
        .map((line, at) => spelledOut(line, table.rows[at]?.cells ?? []))
        .join('\n')
    : text
}

/** The verdict of the cells that a statement names, where it names them beyond doubt. */
export async function judgeOnTables(
  statement: string,
  passages: readonly Passage[],
  bench: Bench,
): Promise<(Judgement & { quote: string }) | undefined> {
  if (!passages.some(({ table }) => table)) return undefined
  const desk = { ...bench, tools: shelfOf(passages) }
  const named = await desk.tools.sources(statement)
  const finder = new Finder(desk, named, await openGlossary(desk))
  await finder.gather(statement)
  const verdict = await judgeByCells(withoutSubject(statement, named), finder)
  if (!verdict) return undefined
  const shown = verdict.claims.map(({ text }) => text).join(' ')
  const reason = `${verdict.holds ? 'The table bears it out' : 'The table says otherwise'}. ${shown}`.slice(0, 500)
  return { vote: verdict.holds ? 'yes' : 'no', reason, quote: verdict.claims[0]?.quote ?? '' }
}

/** Whether a calculation's or a tally's wording says what was worked out. */
export async function judgeWorking(claim: SourcedClaim, bench: Bench): Promise<Judgement> {
  const { calculation, text } = claim
  const working = wordingOf(claim)
  const verdict = await judgeOnTables(text, passagesOf(claim), bench)
  if (verdict?.vote === 'yes') return verdict
  const evidence = [
    ...(calculation?.operands ?? []).map(({ name, quote, figure, passage }) => ({
      label: `${name} = ${writeAmount(figure)}, from ${passage.source.title}`,
      text: `${passage.table?.caption ?? passage.heading ?? ''}\n${quote}`,
    })),
    {
      label: 'worked out exactly by code',
      text:
        working ??
        `${calculation?.expression} ${calculation?.result ? `= ${writeAmount(calculation.result)}` : 'is true'}`,
    },
  ]
  const { result } = await attempt(bench, async () =>
    (await hasChatJudge(bench)) ? askVerdict(text, evidence, 'statement', bench) : undefined,
  )
  return (
    result ??
    verdict ?? {
      vote: 'abstain',
      reason: 'The arithmetic is right, but no model here can tell whether these words say it.',
    }
  )
}
