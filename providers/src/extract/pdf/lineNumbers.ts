// The numbers in the margin of a manuscript, a bill or a transcript.
import type { Run } from './run.ts'

type Margin = { numbers: Run[]; isSure: boolean }

const steps = [1, 5, 10]
/** A transcript or a pleading numbers at least so many lines on each page, whether they are filled or not. */
const fullPage = 20

/** The numbers that stand clear of the text on one side, if they count up evenly. */
function marginOf(runs: readonly Run[], isLeft: boolean): Margin | undefined {
  const isOutside = (number: Run, run: Run) => (isLeft ? number.right < run.left : number.left > run.right)
  const [digits, words] = [
    runs.filter(({ text }) => /^\d{1,5}$/.test(text)),
    runs.filter(({ text }) => /\p{L}/u.test(text)),
  ]
  if (digits.length < 2) return undefined
  // A header or a footer may reach into the margin.
  const numbers = digits
    .filter((number) => words.every((run) => isOutside(number, run) || Math.abs(run.y - number.y) > number.size))
    .filter((number) => words.filter((run) => !isOutside(number, run)).length <= Math.min(4, words.length / 8))
    .sort((a, b) => a.y - b.y)
  const stepAt = (at: number) => Number(numbers[at + 1]?.text) - Number(numbers[at]?.text)
  const step = steps.find(
    (each) => numbers.filter((_, at) => stepAt(at) === each).length >= Math.max(1, numbers.length - 3),
  )
  const counted = numbers.filter((_, at) => stepAt(at) === step || stepAt(at - 1) === step)
  const [first, last] = [counted[0], counted.at(-1)]
  if (!step || !first || !last) return undefined

  const within = runs.filter(
    (run) =>
      run.text !== ' ' &&
      isOutside(first, run) &&
      !counted.includes(run) &&
      run.y > first.y - run.size / 2 &&
      run.y < last.y + run.size / 2,
  )
  const lines = [...Map.groupBy(within, ({ y, size }) => Math.round(y / size))]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => own)
  // The rows of a numbered table or list have several cells, or each make a start of their own.
  const isSpread = (own: readonly Run[]) =>
    own.some(
      (run, at) => at > 0 && run.left - (own[at - 1]?.right ?? 0) > run.size * 2 && (own[at - 1]?.text.length ?? 0) > 3,
    )
  if (lines.filter(isSpread).length * 3 > lines.length) return undefined
  const texts = lines.map((own) => own.map(({ text }) => text).join(' '))
  const runOn = texts.filter((text, at) => /^\p{Ll}/u.test(text) && /^.{30,}[^.!?]$/.test(texts[at - 1] ?? '')).length
  const isEachLine =
    lines.length <= counted.length * step * 1.3 && lines.length >= (counted.length - 1) * (step - 1) * 0.6
  const flows = runOn >= Math.max(1, lines.length / 6) && texts.some((text) => /^\p{Lu}|[.!?]/u.test(text))
  const isRuled =
    step === 1 && counted.length >= fullPage && Number(first.text) === 1 && lines.length < counted.length - 1
  return { numbers: counted, isSure: counted.length >= 3 && ((isEachLine && flows) || isRuled) }
}

/** Drops line numbers. Where one page shows them for what they are, those in the same place on other pages go too. */
export function withoutLineNumbers(pages: readonly (readonly Run[])[]): (readonly Run[])[] {
  const margins = pages.flatMap((runs) => [true, false].flatMap((isLeft) => marginOf(runs, isLeft) ?? []))
  const placeOf = ({ numbers }: Margin) => Math.round(numbers.at(-1)?.right ?? 0)
  const sure = margins.filter(({ isSure }) => isSure)
  const places = sure.length * 4 >= pages.length ? [...new Set(sure.map(placeOf))] : []
  const dropped = new Set(
    margins
      .filter((margin) => margin.isSure || places.some((place) => Math.abs(place - placeOf(margin)) < 8))
      .flatMap(({ numbers }) => numbers),
  )
  return pages.map((runs) => (dropped.size > 0 ? runs.filter((run) => !dropped.has(run)) : runs))
}
