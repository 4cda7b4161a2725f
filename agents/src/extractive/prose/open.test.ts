import { describe, expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'
import { picking } from '../../../test/picking.ts'

const { research } = await folderOf({
  'parking-v1.md': '# Parking rules\n\nVersion 1, effective 1 January 2020.\n\nThe parking fee is 4 euros.',
  'parking-v2.md':
    '# Parking rules\n\nVersion 2, effective 1 May 2024. This version replaces version 1.\n\nThe parking fee is 6 euros.',
  'bid-a.txt': 'Bid for the roof\n\nThe deposit is 900 euros.',
  'bid-b.txt': 'Bid for the roof\n\nThe deposit is 1,400 euros.',
  'valves.md': '# Valves\n\nValve V-7.1 weighs 3 kg. Valve V-7 weighs 5 kg. Valve V-70 weighs 9 kg.',
  'reply.eml':
    'From: Ida Moss <ida@example.com>\nDate: Tue, 3 Jun 2025 08:00:00 +0000\nSubject: Re: Ladder\n\nThat is out of date.\n\n> The ladder hire is 15 euros.\n',
  'yard.md':
    '# Yard\n\nThe kiln was open from 1988 to 2011. The glaze is safe for plates, but it is not safe for ovens. The ferry was not cancelled. The board proposed a canteen budget of 800 euros. The quay was built in 1902 by the mason Edda Roon. Wind capacity reached 40 MW. We forecasted kiln sales of 70 tonnes in 2023. The largest buyer is Orm, followed by Ulf.',
  'mill.md':
    '# Mill\n\nThe mill owed suppliers $200 (2021: $169). The mill had town and county grants of $70 and $30, respectively. Rent was $30 and $28 for 2022 and 2021, respectively. The mill has apprentices who pay 85% of the price.',
  'Larch.md':
    '# Larch Ltd: annual report 2023\n\nIn 2023 the Overseas operating loss was caused by storms. In 2023 the fleet was leased from banks. In 2023 interest expense related to fines was negligible.\n\n## Ferries\n\nSales rose in 2023 due to tourists.\n\n## Tugs\n\nSales rose in 2023 due to salvage.',
  'Peat.md':
    '# Peat\n\nClean fuel subsidies are rising. The Orla weir opened in 1984, but was raised in 2008. Our partner Bogco is based in Tarnby.',
  'tugs.md': '# Tugs\n\nThe Tern, our oldest tug, capsized in 1994. Nils Berg, the rival of Eva Holm, founded Tugco.',
  'Grey Reed.md': '# Grey Reed\n\nGrey Reed is a novel written by Ola Fenn.',
  'Ola Fenn.md': '# Ola Fenn\n\nOla Fenn was born in Tarnby.',
})

test.each([
  ['What is the parking fee?', '6 euros'],
  ['What was the parking fee in 2022?', '4 euros'],
  ['What is the deposit in bid-b.txt?', '1,400 euros'],
  ['How much does valve V-7 weigh?', '5 kg'],
  ['Is the glaze safe for plates?', 'Yes'],
  ['Did the Orla weir open in 2008?', 'No'],
  ['Who built the quay?', 'Edda Roon'],
  ['When did the Tern capsize?', '1994'],
  ['Who founded Tugco?', 'Nils Berg'],
])('%s', async (question, answer) => {
  expect((await research(question)).answer).toBe(answer)
})

test.each([
  ['two sources differ', 'What is the deposit?'],
  ['a mail only quotes it', 'What is the ladder hire?'],
  ['it has ended', 'Is the kiln open?'],
  ['it holds only for some', 'Is the glaze safe?'],
  ['it was only proposed', 'What is the canteen budget?'],
  ['only the title has the subject', 'Is peat a clean fuel?'],
  ['the sentence has a subject of its own', 'Where is Peat based?'],
  ['no such code exists', 'How much does valve V-71 weigh?'],
])('gives no answer where %s', async (_, question) => {
  const { draft } = await research(question)
  expect([draft.answer, draft.answered]).toEqual([undefined, false])
})

test('says that a premise is false, with what the sources say instead', async () => {
  const { draft, under } = await research('Why was the ferry cancelled?')
  expect([draft.answer, draft.falsePremise, under()]).toEqual([undefined, true, ['The ferry was not cancelled.']])
})

describe('with small models', () => {
  test('follows a description to its name, and does not give that name as the answer', async () => {
    const { answer, under } = await research('Where was the author of Grey Reed born?', picking(['Tarnby', 'Ola Fenn']))
    expect([answer, under()]).toEqual([
      'Tarnby',
      ['Ola Fenn was born in Tarnby.', 'Grey Reed is a novel written by Ola Fenn.'],
    ])
    expect((await research('Who married the author of Grey Reed?', picking(['Ola Fenn']))).answer).toBeUndefined()
  })

  test('where a part of the question is not there in its words, the entailment model has to be sure', async () => {
    const answerTo = async (question, supports) => (await research(question, picking(['1902'], supports))).answer
    expect(await answerTo('When was the quay built by the mason?', 0.6)).toBe('1902')
    expect(await answerTo('When was the quay of the harbour guild built by the mason?', 0.6)).toBeUndefined()
    expect(await answerTo('When was the quay put together by the mason?', 0.95)).toBe('1902')
  })

  test.each([
    ['What did the mill owe suppliers in 2021?', '$200', undefined],
    ['What did the mill owe suppliers?', '$200', '$200'],
    ['What grants did the mill have?', '$70', undefined],
    ['What county grants did the mill have?', '$30', '$30'],
    ['Who was the mason of the quay?', 'Edda Roon', 'Edda Roon'],
    ['Why did Larch have a loss in 2023?', 'storms', undefined],
    ['Why did Larch have an Overseas operating loss in 2023?', 'storms', expect.stringContaining('storms')],
    ['Why was the fleet of Larch leased in 2023?', 'banks', undefined],
    ["Why did Larch's sales rise in 2023?", 'tourists', undefined],
    ["What was Larch's interest expense in 2023?", 'negligible', undefined],
    ["What was Larch's interest expense related to fines in 2023?", 'negligible', 'negligible'],
    ['What was the rent of the mill in 2022?', '$30 and $28', undefined],
    ['What was the rent of the mill in 2022?', '$30', '$30'],
    ['What were kiln sales in 2023?', '70 tonnes', undefined],
    ['Who is the largest buyer?', 'Orm', 'Orm'],
    ['Who is the third-largest buyer?', 'Ulf', undefined],
    ['How many apprentices has the mill?', '85%', undefined],
  ])('%s, where the reader picks %s', async (question, picked, answer) => {
    expect((await research(question, picking([picked]))).answer).toEqual(answer)
  })

  test.each([
    ['What has solar capacity reached?', undefined],
    ['What has wind capacity reached?', '40 MW'],
    ['What did wind capacity reach in 2019?', undefined],
    ['What has wind capacity reached in Norway?', undefined],
  ])('%s', async (question, answer) => {
    expect((await research(question, picking(['40 MW']))).answer).toBe(answer)
  })
})
