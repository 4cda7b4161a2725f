import { expect, test } from 'vitest'
import { parsePlainText } from './plainText.ts'

const paragraphs = (text) => parsePlainText(text).blocks.map((block) => block.text)

test.each([
  'The mill by the river ground\n4,100 sacks in its first year. It is still in use.',
  'The contract was signed by\nInes Roth on behalf of the mill, and runs for three years.',
  'Most of the harvest is sold to the U.S.\ngovernment under a fixed price.',
  'The board agreed to keep the price of flour where it is until\n\n\f\nthe harvest is in.',
  '- The price of rye stays where it is until\n  October',
])('joins a wrapped sentence: %j', (text) => {
  expect(paragraphs(text)).toEqual([text.replace(/\s+/g, ' ')])
})

test('keeps a hyphen at the end of a line with its word', () => {
  expect(paragraphs('The mill has agreed to a long-\nterm price.')).toEqual([
    'The mill has agreed to a long-term price.',
  ])
})

test.each([
  '- Ines owns the audit of the mill, which is due on 30 April\nNext meeting is on 6 May.',
  'Ines to send the revised price list to all of the bakers\nOla to ask the bank about a loan for the second silo\nTim to mend the roof',
  'Present: Ines Roth, Ola Berg, Tim Vogel and Anna Maria Lund\nAbsent: Karl.',
  'Notes on the price of flour and bread\nThe price rose in May.',
  '09:00 the mill was started\n09:30 the mill was stopped.',
  'The buyer shall pay for each of these things:\ni. the flour that was delivered to the shop\nii. the sacks.',
])('keeps separate lines apart: %j', (text) => {
  expect(paragraphs(text)).toEqual(text.split('\n'))
})
