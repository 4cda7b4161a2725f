import { expect, test } from 'vitest'
import { runsIn } from './words.ts'

/** A word that ends in `?` was read with little confidence. */
function read(...lines) {
  const block = lines.map((line, row) => ({
    baseline: { y0: row * 40, y1: row * 40 },
    rowAttributes: { rowHeight: 30 },
    words: line.split(' ').map((text, at) => ({
      text: text.replace('?', ''),
      confidence: text.endsWith('?') ? 30 : 95,
      bbox: { x0: at * 100, x1: at * 100 + 90 },
    })),
  }))
  const { runs, hasIllegible } = runsIn([block])
  return [runs.map(({ text }) => text).join(' '), hasIllegible]
}

test.each([
  [['The board paid 7,350 euros'], 'The board paid 7,350 euros', false],
  [['The board paid 7,350? euros'], 'The board paid [illegible] euros', true],
  [['Sold 1,200 3,400 5,600 7,800 and 7.934 at 0.125'], 'Sold 1,200 3,400 5,600 7,800 and [illegible] at 0.125', true],
  [['The tenant shall', 'nct? uv?', 'pay the rent'], 'The tenant shall [illegible] pay the rent', true],
  [['~e? ii?', 'The tenant pays'], 'The tenant pays', false],
])('gives no doubtful figure, and marks a gap: %j', (lines, text, hasIllegible) => {
  expect(read(...lines)).toEqual([text, hasIllegible])
})
