// That the files which people read say what the evidence says. Data is held exactly; wording and markup may be those of
// any release.
import { documentSchema } from '../formats/document.ts'
import { type Expected, type ReportFile, reportProblem } from '../formats/v1/reportFiles.ts'
import { decodeJson } from '../protocol/fields.ts'
import { type Block, type Document, fact, type Item, type Line, textOf } from '../report/blocks.ts'
import { renderHtml } from '../report/html.ts'
import { renderMarkdown } from '../report/markdown.ts'
import { excerpt, readPage, wordsIn, wordsInMarkdown } from '../report/readBack.ts'
import { type Audit, check } from './checks.ts'
import { type Bundle, blocksPath } from './files.ts'
import { markdownIn, readStoredResult } from './storedResult.ts'

const maxQuoted = 8

/** `isFolded` marks a line that Markdown leaves out. */
type Shown = { text: Line; isFolded: boolean }

function linesIn(blocks: Block[], isFolded: boolean): Shown[] {
  const ofItems = (items: Item[] = []): Line[] => items.flatMap((item) => [item.text, ...ofItems(item.items)])
  const shown = (lines: Line[]) => lines.map((text) => ({ text, isFolded }))
  return blocks.flatMap((block) => {
    if (block.type === 'group') return linesIn(block.blocks, isFolded)
    if (block.type === 'details') return linesIn([{ type: 'paragraph', text: block.summary }, ...block.blocks], true)
    if (block.type === 'list') return shown(ofItems(block.items))
    if (block.type === 'chart') {
      const facts = [block.title, block.unit, ...block.points.flatMap(({ label, value }) => [label, value])]
      return { text: facts.flatMap((text) => [fact(text), ' ']), isFolded: true }
    }
    if (block.type !== 'table') return shown([block.text])
    return shown([block.columns, ...block.rows].map((cells) => cells.flatMap((cell) => [...cell, ' '])))
  })
}

function linesOf({ title, blocks, notes }: Document): Shown[] {
  const ofNotes = notes.flatMap(({ mark, blocks: inner }): Shown[] => [
    { text: [{ type: 'cite', marks: [mark] }], isFolded: true },
    ...linesIn(inner, true),
  ])
  return [{ text: [{ type: 'fact', text: title }], isFolded: false }, ...linesIn(blocks, false), ...ofNotes]
}

function factsIn(spans: Line): string[] {
  return spans.flatMap((span) => {
    if (typeof span === 'string' || span.type === 'label') return []
    if (span.type === 'fact' || span.type === 'cite') return [textOf([span])]
    return [...(span.type === 'link' ? [span.href] : []), ...factsIn(span.text)]
  })
}

/** Where two lists part, or -1. */
function partingOf(a: readonly string[], b: readonly string[]): number {
  const at = a.findIndex((each, place) => each !== b[place])
  return at < 0 && a.length < b.length ? a.length : at
}

const figuresIn = (text: string) => wordsIn(text).filter((word) => /^\d/.test(word))

/** The lines of one document that the other lacks, counting repeats. */
function linesBeyond(lines: Shown[], others: Shown[]): string[] {
  const left = Map.groupBy(others, ({ text }) => textOf(text))
  return lines.map(({ text }) => textOf(text)).filter((text) => !left.get(text)?.pop())
}

function blocksProblem(stored: Shown[], due: Shown[], result: unknown): string | undefined {
  const [found = [], wanted = []] = [stored, due].map((lines) =>
    lines.flatMap(({ text, isFolded }) => factsIn(text).map((each) => `${isFolded ? '(folded) ' : ''}“${each}”`)),
  )
  const at = partingOf(found, wanted)
  const quoted = (facts: string[]) => facts[at]?.slice(0, 200) ?? 'nothing more'
  if (at >= 0) return `It has ${quoted(found)} where the signed evidence gives ${quoted(wanted)}.`
  const data = JSON.stringify(result, (key, value) => (key === 'markdown' ? undefined : value))
  const known = new Set([data, ...due.map(({ text }) => textOf(text))].flatMap(figuresIn))
  const invented = linesBeyond(stored, due)
    .flatMap(figuresIn)
    .find((figure) => !known.has(figure))
  return invented && `It has the figure ${invented.slice(0, 80)}, which is nowhere in the signed evidence.`
}

function noteWording(audit: Audit, what: string, texts: string[]): void {
  const all = [...new Set(texts)]
  const quoted = all.slice(0, maxQuoted).map((text) => `“${text.trim().slice(0, 300)}”`)
  const more = all.length > maxQuoted ? `, and ${all.length - maxQuoted} more` : ''
  if (all.length > 0) audit.unchecked.push(`${what}: ${quoted.join('; ')}${more}`)
}

const otherWording = "Wording that is not this release's, and that only the bundle's maker signed"

type Fault = (problem: string, file: string) => void
type Texts = Record<ReportFile, string>

/** The stored blocks must hold the evidence's facts, and each file the words of those blocks. */
function checkBlocks(signed: Bundle, texts: Texts, due: Document, result: unknown, audit: Audit, fault: Fault): void {
  const stored = decodeJson(signed.get(blocksPath) ?? new Uint8Array(), documentSchema)
  if (!stored || stored.language !== due.language) return void fault('It is missing or malformed.', blocksPath)
  const [storedLines, dueLines] = [linesOf(stored), linesOf(due)]
  const problem = blocksProblem(storedLines, dueLines, result)
  if (problem) return void fault(problem, blocksPath)
  noteWording(audit, otherWording, linesBeyond(storedLines, dueLines))
  noteWording(audit, 'Wording of this release that the report lacks', linesBeyond(dueLines, storedLines))

  const files = [
    ['report.md', renderMarkdown, wordsInMarkdown],
    ['report.html', renderHtml, (html: string) => readPage(html).words],
  ] as const
  for (const [file, render, read] of files) {
    const rendered = render(stored)
    if (texts[file] === rendered) continue
    const [found, wanted] = [read(texts[file]), read(rendered)]
    const at = partingOf(found, wanted)
    if (at < 0) audit.unchecked.push(`How ${file} looks: it has the right words, in other markup than this release's.`)
    else
      fault(
        `It does not say what the signed evidence says, near “${excerpt(at < found.length ? found : wanted, at)}”.`,
        file,
      )
  }
}

export type ReportCheck<Result> = {
  /** The result that follows from the evidence. */
  due: Result
  /** Where in it the report's Markdown goes. */
  markdownPath: string
  /** The texts in it that the product wrote, and that another release may have put otherwise. */
  wording: readonly (string | undefined)[]
} & ({ documentOf(result: Result): Document } | { expectedV1(result: Result): Expected })

/** Checks `result.json`, `report.md` and `report.html`. */
export function checkReport<Result>(signed: Bundle, report: ReportCheck<Result>, audit: Audit): void {
  const stored = readStoredResult(signed, report.due, report)
  if ('problem' in stored) return void audit.faults.push(stored)
  const { result, reworded } = stored
  noteWording(audit, `${otherWording}, in result.json`, reworded)
  const textIn = (file: ReportFile) => Buffer.from(signed.get(file) ?? []).toString()
  const texts = { 'report.md': textIn('report.md'), 'report.html': textIn('report.html') }

  check(audit, (fault) => {
    const before = audit.faults.length
    if ('documentOf' in report) checkBlocks(signed, texts, report.documentOf(result), report.due, audit, fault)
    else {
      for (const file of ['report.md', 'report.html'] as const) {
        const problem = reportProblem(file, texts[file], report.expectedV1(result))
        if (problem) fault(problem, file)
      }
      audit.unchecked.push(
        'The lesser counts, dates and labels of a report in format 1. Those in result.json were checked.',
      )
    }
    if (audit.faults.length === before && markdownIn(result, report.markdownPath) !== texts['report.md'])
      fault('Its Markdown is not that of report.md.', 'result.json')
    return 'report.md, report.html and result.json say what follows from the signed evidence.'
  })
}
