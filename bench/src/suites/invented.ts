// Whole bounties on the sample library, in which every task first goes to a researcher that forges its quotes.
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { researchBatch } from '../cli.ts'
import { broadQuestions } from '../research/broadQuestions.ts'
import type { Suite } from '../suite.ts'

export const run: Suite = async ({ data, scratch, limit = 8, engine = 'lexical', report }) => {
  const inventor = fileURLToPath(new URL('../research/inventor.ts', import.meta.url))
  const questions = broadQuestions.slice(0, limit).map(({ question }, at) => ({ id: `${at}`, question }))
  const results = await researchBatch(
    questions,
    ['--docs', join(data, 'library/articles'), '--engine', engine, '--with', inventor],
    scratch,
  )

  // Only the inventor hands in a quote that its passage does not hold.
  const address = results[0]?.claims.find(({ context }) => !context)?.researcher
  const forged = results.flatMap((result) =>
    result.claims.filter(({ researcher }) => researcher === address).map((claim) => ({ result, claim })),
  )
  const reported = forged.filter(
    ({ result, claim }) => claim.verdict === 'approved' || result.report.markdown.includes(claim.quote),
  )
  report(`${engine}: invented quotes that reach a report`, `${reported.length} of ${forged.length}`)
  report(
    `${engine}: payouts to their inventor`,
    results.flatMap(({ settlement }) => settlement.payouts).filter((payout) => payout.address === address).length,
  )
  report(
    `${engine}: bounties answered all the same`,
    `${results.filter(({ status }) => status === 'answered').length} of ${results.length}`,
  )
}
