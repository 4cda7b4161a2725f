// What the report of a version-1 bounty or ask says.
import type { Expected, ReportFile } from './reportFiles.ts'
import type { ResultV1 } from './result.ts'

const vocabulary = `a about abstained against agreed all allowed an and answer answered approved are at be bounty but by
changed check checked cited claim claims close completed copy could critic critics did disagree distinct do does drafted
each engine engines established false fits for found full gave had hold in independent inference invalid is it its left
lexical librarian looked matches may missing model models most must newer no none not nothing of on one or otherwise out
p panel pass published question quote quoted quotes reach read rejected research researched researcher rests s same says sentence
sentences settles signed so source sources split still superseded synthesizer that the them this two undated understand
unless until uses using utc valid verified view voted votes was were what where which with word words yes`

const afterBody = ['The panel', 'Not established', 'Where sources disagree', 'Rejected', 'Left out', 'Sources']

function caveatOf({ status, report, ask }: ResultV1): string {
  if (status === 'expired')
    return 'The research could not be completed, so this says nothing about what the sources hold.'
  if (status === 'unanswered')
    return ask
      ? 'The panel found nothing in the sources that settles this.'
      : 'The sources do not answer this question.'
  if (status === 'answered' || ask) return ''
  return report.sentences.length > 0
    ? 'No full answer was established. This is what could be verified.'
    : 'Claims were verified, but none fits in the words allowed.'
}

function statementsOf(result: ResultV1, file: ReportFile): (string | string[])[] {
  const { question, ask, report, claims } = result
  const cited = [...new Set(report.sentences.flatMap((sentence) => sentence.claims))]
  const body = report.sentences.map(({ text, claims: ids, aspect = '', inference, sources }, at) => {
    const heading = aspect === report.sentences[at - 1]?.aspect ? '' : aspect
    const marks = ids.map((id) => cited.indexOf(id) + 1).sort((a, b) => a - b)
    const remarks = [inference && 'inference', sources > 1 && `${sources} sources`].filter(Boolean).join(', ')
    const cites = file === 'report.md' ? `[${marks.join(', ')}]` : marks.join(' ')
    return `${heading} ${text} ${cites} ${remarks && `(${remarks})`}`
  })
  const opening = [ask ? '' : question, caveatOf(result), ...body].join(' ')
  const approved = claims.filter(({ verdict }) => verdict === 'approved').length
  const stand = ask?.status === 'attested' ? `${ask.agreed} of ${ask.panel}` : ''
  return [
    ask ? `${question} ${ask.display ?? 'No answer'} ${stand}` : '',
    body.length > 0 ? afterBody.map((next) => `${opening} ${next}`) : opening,
    ...report.notEstablished,
    ...(ask?.answers ?? []).map(({ display }) => (display === null ? '' : `answered “${display}”`)),
    // Markdown does not repeat a quote that a sentence holds.
    ...claims.flatMap(({ id, quote }) => (cited.includes(id) && file === 'report.html' ? `“${quote}”` : [])),
    claims.length > 0 ? `and approved ${approved} of ${claims.length}` : '',
  ]
}

export function expectedReport(result: ResultV1): Expected {
  const styleHash = '0xd4d991739a94931794f2a6376f2a50dbf593d03adbcbd8d78ad234d27f0099a2'
  return { result, statements: (file) => statementsOf(result, file), vocabulary, styleHash }
}
