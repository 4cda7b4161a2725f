import { expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'
import { picking } from '../../../test/picking.ts'

const mail = (date, subject, text) => `From: Ida Moss\nTo: Staff\nDate: ${date}\nSubject: ${subject}\n\n${text}\n\n`

const { research } = await folderOf({
  'thread.txt':
    mail(
      '5 May 2025',
      'Regatta',
      'The regatta is on 9 June. The budget is 800 euros. The judge is Nils Berg. The caterer is Olive Tree. Tickets cost 15 euros. Lunch is provided. The mooring fee is 6 euros. The mayor will give the prizes. The entry deadline is 1 June.',
    ) +
    mail('9 May 2025', 'Re: Regatta', 'Could we have a budget of 1,200 euros?') +
    mail(
      '20 May 2025',
      'Re: Regatta',
      'We have moved the regatta to 7 July. Nils is ill, so Eva Holm will stand in. There is no lunch after all. We have cut tickets to 12 euros. The mayor is away, so I asked her deputy. The new entry deadline is 30 June.',
    ),
  'lease.txt': 'Lease\n\nThe rent is 960 euros.',
  'rider.txt': 'Rider\n\nThe parties agree that the rent is increased to 1,040 euros.',
})

test.each([
  ['When is the regatta?', '7 July'],
  ['How much do tickets cost?', '12 euros'],
  ['Who is the caterer?', 'Olive Tree'],
  ['What is the mooring fee?', '6 euros'],
  ['What is the budget?', undefined],
  ['Who is the judge?', undefined],
  ['Is lunch provided?', undefined],
  ['What is the rent?', undefined],
])('takes account of what was written later: %s', async (question, answer) => {
  expect((await research(question)).answer).toBe(answer)
})

test.each([
  ['Who will give the prizes?', 'The mayor', undefined],
  ['When is the entry deadline?', '1 June', '30 June'],
])('%s, where the reader picks %s', async (question, picked, answer) => {
  expect((await research(question, picking([picked]))).answer).toBe(answer)
})

test('the critic passes a reply that overturns an answer without a word of the question', async () => {
  const { claims } = await research('Who is the judge?')
  expect(claims.map(({ quote }) => quote)).toContain('Nils is ill, so Eva Holm will stand in.')
})

test("does not take a mail's date for that of its matter", async () => {
  expect((await research('When is the regatta?', picking(['20 May 2025']))).answer).not.toBe('20 May 2025')
})
