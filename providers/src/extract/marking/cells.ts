// Finds a table's cells among a page's letters. All the table's rows are laid on the page's lines, in order, so that of
// several equal numbers the one in the right row and column is found.
import { isLevelWith, type Letter } from './letters.ts'

/** The rows that a table has on one page. `marked` are places in a row's `cells`. */
export type WantedCells = { rows: { label: string; cells: string[]; marked: number[] }[] }

type Word = { key: string; letters: Letter[] }
type Span = { from: number; to: number }

/** What a row loses for each line that lies between it and the row before. A cell that is found is worth 1. */
const gapCost = 0.01
const labelWorth = 1.5

/** Signs of currency, brackets, leaders and notes' marks may stand apart from a number, or be left out of its cell. */
function keyOf(text: string): string {
  const key = text
    .replace(/[⁽⁾⁰⁴-⁹¹²³]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.,]|(?<!\d)[.,]|[.,](?!\d)/gu, '')
  return key || (/[\p{Pd}−]/u.test(text) ? '-' : '')
}

function wordsOf(letters: readonly Letter[]): Word[] {
  const groups: Letter[][] = []
  for (const [at, letter] of letters.entries()) {
    const followsLeader = letters[at - 1]?.text === '.' && letters[at - 2]?.text === '.' && letter.text !== '.'
    if (letter.opensWord || followsLeader || /[\p{Sc}(]/u.test(letter.text)) groups.push([])
    groups.at(-1)?.push(letter)
  }
  return groups.map((own) => ({ key: keyOf(own.map(({ text }) => text).join('')), letters: own }))
}

/** From the top down, each from the left. */
function linesOf(letters: readonly Letter[]): Word[][] {
  const lines: { first: Letter; words: Word[] }[] = []
  const placed = wordsOf(letters).flatMap((word) =>
    word.key && word.letters[0] ? { word, first: word.letters[0] } : [],
  )
  for (const { word, first } of placed.sort(
    (a, b) => a.first.quarters - b.first.quarters || a.first.bottom - b.first.bottom,
  )) {
    const line = lines.at(-1)
    if (line && isLevelWith(line.first, first)) line.words.push(word)
    else lines.push({ first, words: [word] })
  }
  return lines.map(({ words }) => words.sort((a, b) => (a.letters[0]?.left ?? 0) - (b.letters[0]?.left ?? 0)))
}

/** Every run of whole words that spells `key`. */
function spansOf(key: string, line: readonly Word[]): Span[] {
  return line.flatMap((_, from) => {
    let [to, length] = [from, 0]
    for (let word = line[to]; word && key.startsWith(word.key, length); word = line[to]) {
      length += word.key.length
      to++
    }
    return length > 0 && length === key.length ? { from, to } : []
  })
}

/** Where a row's cells stand in a line, if it is that row's, and how well it fits. */
function fit(label: string, cells: readonly string[], line: readonly Word[]) {
  const [named] = spansOf(label, line)
  const spans: (Span | undefined)[] = []
  if (named) {
    let from = cells[0] === label ? 0 : named.to
    for (const key of cells) {
      spans.push(spansOf(key, line).find((span) => span.from >= from))
      from = spans.at(-1)?.to ?? from
    }
  } else {
    // What is left of a label that wraps may hold a number too, so the cells are taken from the right.
    let to = line.length
    for (const key of cells.toReversed()) {
      spans.unshift(spansOf(key, line).findLast((span) => span.to <= to))
      to = spans[0]?.from ?? to
    }
  }
  return { spans, score: spans.filter(Boolean).length + (named ? labelWorth : 0) }
}

/** A row on a line, after the rows that lead to it. */
type Step = { score: number; line: number; marked: Letter[]; before?: Step }

export function findCells({ rows }: WantedCells, letters: readonly Letter[]): Set<Letter> {
  const lines = linesOf(letters)
  const costless = (step?: Step) => (step ? step.score + step.line * gapCost : -Infinity)
  /** For each line, the best way of laying the rows so far that ends on it. */
  const ending: (Step | undefined)[] = []
  for (const row of rows) {
    const [label, cells] = [keyOf(row.label), row.cells.map(keyOf)]
    let above: Step | undefined
    for (const [at, line] of lines.entries()) {
      const earlier = ending[at]
      const { spans, score } = fit(label, cells, line)
      const carried = Math.max(0, costless(above) - at * gapCost)
      if (score > 0 && score + carried > (earlier?.score ?? 0)) {
        const words = row.marked.flatMap((place) =>
          spans[place] ? line.slice(spans[place].from, spans[place].to) : [],
        )
        const marked = words.flatMap((word) => word.letters)
        ending[at] = { score: score + carried, line: at, marked, before: carried > 0 ? above : undefined }
      }
      if (costless(earlier) > costless(above)) above = earlier
    }
  }
  const marked = new Set<Letter>()
  let step = ending.reduce((best, each) => ((each?.score ?? 0) > (best?.score ?? 0) ? each : best), undefined)
  for (; step; step = step.before) for (const letter of step.marked) marked.add(letter)
  if (marked.size > 0) return marked

  // In a tall row, a cell may stand on a line of its own. It is beyond doubt if the page has it only once.
  const keys = rows.flatMap((row) => row.marked.map((place) => keyOf(row.cells[place] ?? '')))
  const found = keys.map((key) =>
    lines.flatMap((line) => spansOf(key, line).map(({ from, to }) => line.slice(from, to))),
  )
  return new Set(found.flatMap((places) => (places.length === 1 ? places.flat() : [])).flatMap((word) => word.letters))
}
