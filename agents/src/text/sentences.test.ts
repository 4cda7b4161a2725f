import { expect, test } from 'vitest'
import { splitSentences } from './sentences.ts'

test.each([
  [['Dr. Li met J. R. Hale in St. Louis.', 'It rained.']],
  [['The U.S. Navy left the U.S.', 'The rest stayed.']],
  [['It ranked No. 5 at 3.5 GW, e.g. Unit 2.', 'Nobody said no.', 'Why?', 'Ask Acme Inc. about it.']],
  [['He said "Stop."', 'Nobody did (not at first. Later some did).', 'Run Node.js or `db.Open now`.']],
  [['Water boils at 100 °C.', 'Ice melts.[3]', 'Am 3. Oktober kam er.', 'Er ging am 20. April.']],
])('keeps each of %j whole', (sentences) => {
  expect(splitSentences(sentences.join(' ')).map(({ text }) => text)).toEqual(sentences)
})

test.each([
  ['It opened in 1990.The dam is tall.', ['It opened in 1990.', 'The dam is tall.']],
  ['Kinds:\r\n- wet cells\n2. Dry cells. Both leak.', ['Kinds:', 'wet cells', 'Dry cells.', 'Both leak.']],
  ['| Dam | Tall. Old. |\n| --- | --- |', ['| Dam | Tall. Old. |']],
  ['水坝很高。它建于1990年！', ['水坝很高。', '它建于1990年！']],
])('cuts %j, with offsets into the text', (text, expected) => {
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected)
})
