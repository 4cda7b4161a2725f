import { expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'
import { picking } from '../../../test/picking.ts'

const { research } = await folderOf({
  'board.md':
    '# Board meeting\n\nPresent: Ida Moss, Nils Berg\nApologies: Eva Holm\n\nEva Holm will report in spring.\n\nMr Berg recommended a dividend of 12 euros. The board set a dividend of 9 euros.\n\nMr Berg drew up a pond costing 700 euros. It was not approved.\n\nThe board discussed selling the garages.',
  'firm.md':
    '# Firm\n\nTugco is keen to acquire Orm. Tugco was founded in 1988. Tugco is heading for sales of 90 tonnes in 2099. The briefing is in Room 4. The wall cost 40 euros more than the gate.\n\nThe chairman is Ola Fenn. Former clerk Edda Roon joined Keane Group.',
  'results.txt':
    'Results\n\nLarch made a profit of 18 euros. Turnover grew to 302 euros. So far 35 guests have replied. The manager, Tina Cole, has since left. Its previous rating was Good. A joining fee of 50 euros found no support.',
  'terms.md':
    '# Terms\n\nThe price is 42 euros. For orders above 500 crates, the price is 38 euros. Accidents must be reported to the Harbour Master. Taxis are paid only if it rains. Should the buyer sell a barge, it must say so. If a crate is lost, the fine is 70 euros. The barge was built by Ola Fenn and Ida Moss.',
})

test.each([
  ['What is the dividend?', ['12 euros', '9 euros'], '9 euros'],
  ['What dividend was recommended?', ['12 euros'], '12 euros'],
  ['How much did the pond cost?', ['700 euros'], undefined],
  ['Did the board sell the garages?', [], undefined],
  ['Did Tugco acquire Orm?', [], undefined],
  ['Did the buyer sell a barge?', [], undefined],
  ['What were the sales of Tugco in 2099?', ['90 tonnes'], undefined],
  ['What is the price?', ['38 euros', '42 euros'], '42 euros'],
  ['What is the price for orders above 500 crates?', ['38 euros'], '38 euros'],
  ['What is the fine?', ['70 euros'], '70 euros, if a crate is lost'],
  ['Are taxis paid?', [], 'Yes, only if it rains'],
  ['Who founded Tugco?', ['1988'], undefined],
  ['When is the briefing?', ['Room 4'], undefined],
  ['How much did the wall cost?', ['40 euros'], undefined],
  ['What was the turnover of Larch?', ['18 euros'], undefined],
  ['How many guests attended?', ['35'], undefined],
  ['How many guests replied?', ['35'], '35'],
  ['Who is the manager?', ['Tina Cole'], undefined],
  ['What is the rating?', ['Good'], undefined],
  ['Who is the chairman of Keane Group?', ['Ola Fenn'], undefined],
])('%s, where the reader picks %j and the judge agrees with anything', async (question, picks, answer) => {
  expect((await research(question, picking(picks))).answer).toBe(answer)
})

test.each([
  ['Did Eva Holm attend the board meeting?', 'Eva Holm did not attend'],
  ['Did the board approve the pond?', 'It was not approved.'],
])('%s is denied by “%s”', async (question, denial) => {
  const check = async (pairs) =>
    pairs.map(({ premise }) =>
      premise.includes(denial) ? { supports: 0, contradicts: 1 } : { supports: 0, contradicts: 0 },
    )
  expect((await research(question, { models: { checker: { id: 'c', check } } })).answer).toBe('No')
})

test('sees a denial that comes after the answer', async () => {
  expect((await research('How much is the joining fee?')).answer).toBeUndefined()
})

test('tells the subject of a passive from the one who is asked for', async () => {
  expect((await research('Who must accidents be reported to?')).answer).toBe('Harbour Master')
})

test('gives both of two names that are joined by "and"', async () => {
  expect((await research('Who built the barge?')).answer).toBe('Ola Fenn and Ida Moss')
})
