import { describe, expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'
import { smallModels } from '../../../test/models.ts'
import { checkClaim } from '../../critic/critic.ts'
import { isFactual } from '../../question/facts.ts'
import { answerFact } from '../answer.ts'

const filler =
  'in dem die Mitglieder des Vereins seit vielen Jahren ihre Boote und das Werkzeug für den Winter lagern, '
const { research, context } = await folderOf({
  'parken-v1.md': '# Parkordnung\n\nGültig ab 1. Januar 2020.\n\nDie Parkgebühr für einen Tag beträgt 4 Euro.',
  'parken-v2.md':
    '# Parkordnung\n\nGültig ab 1. Mai 2024. Diese Version ersetzt Version 1.\n\nDie Parkgebühr für einen Tag beträgt 6 Euro.',
  'angebot-a.txt': 'Die Anzahlung für das Dach beträgt 900 Euro, und sie ist mit dem Auftrag fällig.',
  'angebot-b.txt': 'Die Anzahlung für das Dach beträgt 1.400 Euro, und sie ist mit dem Auftrag fällig.',
  'ventile.txt': 'Das Ventil V-7.1 wiegt 3 kg. Das Ventil V-7 wiegt 5 kg. Die Pumpe Nordwind Maxi kostet 700 Euro.',
  'ernte.txt':
    'Im Jahr 2021 hat der Hof 80 Tonnen Birnen geerntet. Im Jahr 2022 hat der Hof 95 Tonnen Birnen geerntet.',
  'schuppen.txt': `Das ist ein alter Bau, ${filler.repeat(4)}und der Schuppen wurde 1911 von Jana Torf errichtet.`,
  'kiln.txt': 'Until 2011 the kiln of the village was in Tarnby, and it was used by the potters of the Orrin.',
  'ferry.txt': 'The Skarne ferry has carried cars to the island since 1964, and it is owned by the county.',
})

/** It is sure of any sentence that has the last word of the question, so only the rules tell such sentences apart. */
const lastWord = (query) => /(\p{L}+)\P{L}*$/u.exec(query)[1]
const gullible = {
  id: 'gullible',
  rank: async (query, texts) => texts.map((text) => (text.includes(lastWord(query)) ? 0.999 : 0.001)),
}
const models = {
  ranker: { id: 'none', rank: async (_, texts) => texts.map(() => 0.5), multilingual: async () => gullible },
}

test.each([
  ['Wie hoch ist die Parkgebühr?', 'Die Parkgebühr für einen Tag beträgt 6 Euro.'],
  ['Wie hoch war 2022 die Parkgebühr?', 'Die Parkgebühr für einen Tag beträgt 4 Euro.'],
  ['Wie hoch ist laut angebot-b.txt die Anzahlung?', expect.stringContaining('1.400 Euro')],
  ['Wie viel wiegt das V-7 Ventil?', 'Das Ventil V-7 wiegt 5 kg.'],
  ['Wie viele Birnen hat der Hof 2022 geerntet?', expect.stringContaining('95 Tonnen')],
  ['Von wem wurde der Schuppen errichtet?', expect.stringMatching(/^(?:\S+ ){1,59}errichtet\.$/)],
])('%s', async (question, answer) => {
  expect((await research(question, { models })).answer).toEqual(answer)
})

test.each([
  ['two sources differ', 'Wie hoch ist die Anzahlung?'],
  ['the code is another', 'Wie viel wiegt das V-70 Ventil?'],
  ['the year is another', 'Wie viele Birnen hat der Hof 2019 geerntet?'],
  ['it has ended', 'Wo steht der Brennofen am Orrin?'],
  ['the name is another', 'Was kostet die Nordwind Mini Pumpe?'],
])('gives no answer when %s', async (_, question) => {
  expect((await research(question, { models })).answer).toBeUndefined()
})

test('with no model, gives the nearest sentences and no answer', async () => {
  const { answer, draft } = await research('Wie hoch ist die Parkgebühr?')
  expect(answer).toBeUndefined()
  expect(draft.sentences.map(({ text }) => text)).toEqual(['Die Parkgebühr für einen Tag beträgt 6 Euro.'])
})

test('an ask is never answered with a sentence', async () => {
  const question = 'Von wem wurde der Schuppen errichtet?'
  expect((await answerFact(question, context(question, { models }), { type: 'text' })).answer).toBeUndefined()
})

test.each([
  ['¿Cómo se llama el puente de la isla?', true],
  ['大桥是哪一年建成的？', true],
  ['Welche Risiken hat der neue Hafen?', false],
  ['Was ist Wasserkraft?', false],
  ['Почему закрыли мост?', false],
  ['Beschreibe die Geschichte des Hafens.', false],
])('tells whether %j wants one fact', (question, expected) => {
  expect(isFactual(question)).toBe(expected)
})

describe('with the multilingual models', { timeout: 600_000 }, () => {
  test.for([
    ['Seit wann bringt die Fähre Skarne Autos auf die Insel?', expect.stringContaining('1964')],
    ['How many tonnes of pears did the farm harvest in 2022?', expect.stringContaining('95 Tonnen')],
    ['Wer ist der Kapitän der Fähre Skarne?', undefined],
  ])('%s', async ([question, answer], testing) => {
    expect((await research(question, { models: await smallModels(testing) })).answer).toEqual(answer)
  })

  test('a claim is checked against a source in another language', async (testing) => {
    const bench = context('', { models: await smallModels(testing) })
    const text = 'Die Werft hat im Jahr 2020 zwölf Boote gebaut und ihren Gewinn deutlich gesteigert.'
    const voteOn = async (claim) => (await checkClaim(claim, { text }, bench)).vote
    expect(await voteOn('The profit of the shipyard rose in 2020.')).toBe('yes')
    expect(await voteOn('The profit of the shipyard fell in 2020.')).toBe('no')
  })
})
