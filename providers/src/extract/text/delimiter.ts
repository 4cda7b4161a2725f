import { endsSentence } from '../clean.ts'

/** The comma is last, because it also stands in the numbers of tables that use another separator. */
const delimiters = ['\t', ';', '|', ',']

/** The first lines, with each quoted field as one letter. */
function linesOf(sample: string): string[] {
  return sample
    .replace(/(?<=^|[,;\t|] ?)"(?:[^"]|"")*"/gm, 'x')
    .split('\n')
    .filter((line) => line.trim() && !/^(?:#|```)/.test(line))
    .slice(0, 200)
}

/** The lines that a separator splits into its most common number of fields, and how well it fits them all. */
function splitBy(lines: readonly string[], delimiter: string) {
  const split = lines.map((line) => line.trimStart().split(delimiter)).filter((cells) => cells.length > 1)
  const [rows = []] = [...Map.groupBy(split, (cells) => cells.length).values()].sort((a, b) => b.length - a.length)
  return { delimiter, rows, share: (rows.length + split.length) / 2 / lines.length }
}

const declaredIn = (sample: string) => /^"?sep=(.)"?\n/.exec(sample)?.[1]

/** The separator of a file that is called a table. One with a single column has none. */
export function delimiterOfTable(sample: string): string | undefined {
  const lines = linesOf(sample)
  const fits = delimiters.map((delimiter) => splitBy(lines, delimiter)).filter(({ share }) => share >= 0.3)
  return declaredIn(sample) ?? fits.sort((a, b) => b.share - a.share)[0]?.delimiter
}

/** The separator of a text that is plainly a table: nearly all its lines split alike, and not as sentences do. */
export function delimiterOfText(sample: string, candidates = delimiters): string | undefined {
  const lines = linesOf(sample)
  const fits = candidates
    .map((delimiter) => splitBy(lines, delimiter))
    .filter(({ delimiter, rows, share }) => {
      const later = rows.flatMap((cells) => cells.slice(1))
      const isPunctuation =
        delimiter !== '|' &&
        later.filter((cell) => /^(?: \D*\p{L}|\d{3} \p{L}|$)/u.test(cell)).length > later.length * 0.4
      const hasHeader = rows[0]?.every((cell) => !endsSentence(cell) || !cell.trim().includes(' '))
      return share >= 0.7 && rows.length >= 2 && hasHeader && !isPunctuation
    })
  return declaredIn(sample) ?? fits.sort((a, b) => b.share - a.share)[0]?.delimiter
}
