import { type Bundle, InputError, plural, type Result, readResult } from '@scholar-swarm/sdk'
import { documentOf, paperOf, renderCsv, renderHtml, tablesIn } from '@scholar-swarm/sdk/report'
import { cacheFolder } from '../home/folders.ts'
import { contestDocumentIn } from './auditBundle.ts'

export const exportFormats = ['docx', 'pdf', 'html', 'md', 'csv'] as const

/** `table` counts from 1. */
type Options = { table?: number; signal: AbortSignal; onProgress?(doing: string): void }

function withoutUncited(result: Result): Result {
  const { report, ask, claims } = result
  const citing = [...report.sentences, ...(ask?.answers ?? [])].flatMap((each) => each.claims)
  const cited = new Set([...citing, ...report.disagreements.flat()])
  return { ...result, claims: claims.filter(({ id, verdict }) => verdict !== 'approved' || cited.has(id)) }
}

async function reportIn(bundle: Bundle) {
  const contest = await contestDocumentIn(bundle)
  if (contest) return { paper: contest, page: contest, values: [] }
  const result = readResult(bundle.get('result.json') ?? new Uint8Array(), 'result.json')
  const figures = result.claims.flatMap(({ figure, calculation, tally }) => [
    figure ?? calculation?.result ?? tally?.result,
    ...(calculation?.operands ?? []).map((operand) => operand.figure),
  ])
  // A bundle of version 1 has no blocks, and holds passages and claims that its report does not show.
  const isFirst = !bundle.has('evidence/blocks.json')
  const paper = paperOf(isFirst ? withoutUncited(result) : result)
  const page = isFirst ? paper : documentOf(result)
  return { paper, page, values: figures.flatMap((figure) => figure?.value ?? []) }
}

/** A bundle's report as a file to hand on. It is made from the bundle alone, so it holds nothing that was kept back. */
export async function exportBundle(
  bundle: Bundle,
  format: (typeof exportFormats)[number],
  { table = 1, ...installation }: Options,
): Promise<Uint8Array> {
  if (format === 'md') return bundle.get('report.md') ?? new Uint8Array()
  const { paper, page, values } = await reportIn(bundle)
  if (format === 'html') return Buffer.from(renderHtml(page))
  if (format !== 'csv') {
    const { printDocument } = await import('@scholar-swarm/providers/export')
    return printDocument(paper, format, { ...installation, cacheFolder: cacheFolder(), env: process.env })
  }
  const tables = tablesIn(paper.blocks)
  const chosen = tables[table - 1]
  if (chosen) return Buffer.from(renderCsv(chosen, paper.language, values))
  throw new InputError(`The report has ${plural(tables.length, 'table')}, so there is no table ${table}.`, {
    fix: tables.length > 0 ? 'Tables are counted from 1.' : 'Export it as .docx, .pdf, .html or .md.',
  })
}
