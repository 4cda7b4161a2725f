import { expect, test } from 'vitest'
import { standardSpelling } from './spelling.ts'

test.each([
  ['Is the dam open?', 'Is the dam open?'],
  ['  is the\u00a0dam \n open ? ', 'Is the dam open?'],
  ['who owns Ardel Inc.', 'Who owns Ardel Inc.?'],
  ['¿está abierta la presa', '¿Está abierta la presa?'],
  ['大坝开放了吗？', '大坝开放了吗?'],
])('%j is spelt %j', (typed, spelt) => {
  expect([standardSpelling(typed), standardSpelling(spelt)]).toEqual([spelt, spelt])
})

test.each([
  ['Is it in the US?', 'Is it in the us?'],
  ['mW of output?', 'MW of output?'],
  ['ılık mı?', 'ilık mı?'],
  ['Is it 1 000 m?', 'Is it 1000 m?'],
  ['Is it 10² m?', 'Is it 102 m?'],
  ['Is the dam open?', 'Is the dam open.'],
  ['Is the dam open?', 'Is the dam, open?'],
])('%j is another question than %j', (one, other) => {
  expect(standardSpelling(one)).not.toBe(standardSpelling(other))
})
