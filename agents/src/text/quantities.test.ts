import { expect, test } from 'vitest'
import { measuresIn } from './quantities.ts'

test.each([
  ['The Three Gorges Dam employs two hundred and fifty thousand people.', [[250000]]],
  ['The wall of 90 m is old.', [[90, 'length']]],
  ['It made 2 megawatt hours in March 2019.', [[7.2e9, 'energy']]],
  ['Twenty-one gates hold a quarter of five hundred tonnes, as one said.', [[21], [5e8, 'mass']]],
  [
    'It makes 5 to 10 MW.',
    [
      [5e6, 'power'],
      [1e7, 'power'],
    ],
  ],
])('%s', (text, expected) => {
  expect(measuresIn(text).map(({ size, dimension }) => (dimension ? [size, dimension] : [size]))).toEqual(expected)
})
