import { expect, test } from 'vitest'
import { findCells } from './cells.ts'
import { boxesAround, typedLetters } from './letters.ts'
import { findWords } from './words.ts'

/** Each line is drawn from the left, in type that is ten points wide. */
function lettersOf(...lines) {
  const glyphs = lines.flatMap((line, row) =>
    [...line].flatMap((text, column) => {
      const [left, y] = [column * 10, row * 20 + 15]
      const middle = { middleX: left + 5, middleY: y }
      return text === ' ' ? [] : { text, left, right: left + 10, y, size: 16, angle: 0, ...middle }
    }),
  )
  return typedLetters(glyphs, { width: 600, height: 800 })
}

/** The line, and the first column and the one after the last, of each mark. */
const spansOf = (marked, letters) =>
  boxesAround(marked, letters).map(({ top, left, right }) => [(top - 7) / 20, left / 10, right / 10])

function cellAt(rows, ...lines) {
  const letters = lettersOf(...lines)
  return spansOf(findCells({ rows }, letters), letters)
}

test('right-to-left words are found, with the number among them', () => {
  const text = 'הגשר נפתח בשנת 1931 לתנועה'
  const letters = lettersOf([...text.replace('1931', '1391')].reverse().join(''))
  expect(spansOf(findWords({ text, start: 5, end: 19 }, letters).marked, letters)).toEqual([
    [0, 12, 21],
    [0, 7, 11],
  ])
})

test.each([
  ['in its label', 'Notes due 2025', ['2025', '7'], 0, 'Notes due 2025   2025   7', [17, 21]],
  ['in a label that wraps', 'Senior notes due 2025', ['2025', '7'], 0, 'due 2025   2025   7', [11, 15]],
  ['inside a longer number', 'Rent', ['1,410', '410'], 1, 'Rent.....$1,410  $410', [17, 21]],
  ['a dash too', 'Rent', ['—', '—'], 1, 'Rent   —   —', [11, 12]],
])('a cell is told from its like that is %s', (_, label, cells, place, line, columns) => {
  expect(cellAt([{ label, cells, marked: [place] }], line)).toEqual([[0, ...columns]])
})

test('a cell that is off its line is marked only if the page has it once', () => {
  const rows = [{ label: 'Pears', cells: ['410', '295'], marked: [0] }]
  expect(cellAt(rows, '        410', 'Pears         295')).toEqual([[0, 8, 11]])
  expect(cellAt(rows, '        410', 'Pears         295', 'Of 410 trees')).toEqual([])
})
