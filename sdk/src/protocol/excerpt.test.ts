import { expect, test } from 'vitest'
import { passages } from '../../test/accounts.ts'
import { excerptOf, excerptSchema, hashExcerpt, piecesOf, stretchesOf } from './excerpt.ts'

const [table, , prose] = passages
const showing = (line, pieces, cells = []) => new Map([[line, { pieces: new Set(pieces), cells: new Set(cells) }]])

test('an excerpt hashes as its whole passage does, whatever it shows, and after a trip as JSON', () => {
  const whole = hashExcerpt(excerptOf(table, 'secret'))
  const sent = excerptSchema.parse(JSON.parse(JSON.stringify(excerptOf(table, 'secret', showing(1, [2], [1])))))
  expect(hashExcerpt(sent)).toBe(whole)
  expect(stretchesOf(sent)).toMatchObject([
    {
      text: '2022: 7,422;',
      page: 12,
      table: { rows: [{ label: 'Wages', cells: [{ text: '' }, { text: '7,422' }, { text: '' }] }] },
    },
  ])
})

test('the same words hash otherwise under another salt, and in another place', () => {
  const twice = { ...prose, text: 'Yes. Yes. No.' }
  const hidden = (secret) => excerptOf(twice, secret, showing(0, [2])).lines[0].pieces.slice(0, 2)
  expect(new Set([...hidden('one'), ...hidden('two')]).size).toBe(4)
})

test('no stretch reaches across a sentence that is left out', () => {
  expect(stretchesOf(excerptOf(prose, 'secret', showing(0, [0, 2]))).map(({ text }) => text)).toEqual([
    'The chair is unwell.',
    'A merger is planned.',
  ])
})

test.each([
  ['It rose 1.5%.  “Why?” Nobody knows', ['It rose 1.5%.  ', '“Why?” ', 'Nobody knows']],
  ['大坝蓄水。电池储电。', ['大坝蓄水。', '电池储电。']],
  ['Half \ud83d a face.', ['Half \ud83d a face.']],
])('%s is sealed by its sentences', (text, pieces) => {
  expect(piecesOf(text, false)).toEqual(pieces)
  expect(stretchesOf(excerptOf({ ...prose, text }, 'secret', showing(0, pieces.keys())))[0].text).toBe(text)
})
