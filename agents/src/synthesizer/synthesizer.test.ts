import { countWords } from '@scholar-swarm/sdk'
import { describe, expect, test } from 'vitest'
import { contextOf, investigate, passageOf, scriptedChat } from '../../test/research.ts'
import { synthesizer } from './synthesizer.ts'

const drying = 'Drying preserves food in a hot climate, where sun and wind take out the water within days.'
const dryingLimit = 'Drying of food is limited by humid weather, in which mould grows before the work is done.'
const salting = 'Salting preserves food such as fish for months, even in a hot climate without any cold store.'
const pantry = {
  'Preserving food': [
    'Preserving food means keeping microbes from spoiling a harvest, which is hardest in a hot climate.',
    `Methods > Drying | ${drying} ${dryingLimit}`,
    `Methods > Salting | ${salting}`,
    'History | Sailors of the 1700s told many tales about their food.',
  ],
}
const kinds = 'Which methods of preserving food suit a hot climate, and what limits each?'

test('opens with the kinds as an inference, gives each a section, and leaves open what is not found', async () => {
  const { draft, tasks, under } = await investigate(contextOf(kinds, pantry))
  expect(draft.sentences[0]).toMatchObject({
    text: 'The sources point to drying and salting as methods of preserving food.',
    inference: true,
  })
  expect(draft.sentences[0].claims).toHaveLength(2)
  expect([under('Drying'), under('Salting')]).toEqual([[drying, dryingLimit], [salting]])
  expect(tasks.at(-1).aspect).toBe('What limits salting for preserving food?')
  expect(under(tasks.at(-1).aspect)).toEqual([])
})

test.each([15, 40, 70])('keeps within %i words', async (words) => {
  const { draft } = await investigate(contextOf(kinds, pantry, { words }))
  expect(draft.sentences.length).toBeGreaterThan(0)
  expect(countWords(draft.sentences.map(({ text }) => text).join(' '))).toBeLessThanOrEqual(words)
})

test.each([
  'Who won the 2018 World Cup?',
  'How do vaccines preserve health?',
  'What is the food of hot air balloon pilots in Peru?',
])('finds no claim for %j, which the documents do not touch', async (question) => {
  expect((await investigate(contextOf(question, pantry))).claims).toEqual([])
})

test('is not answered when a named aspect or the end of a chain is missing', async () => {
  expect((await investigate(contextOf('Analyze preserving food: drying, freezing', pantry))).draft.answered).toBe(false)
  const novel = { 'Big Sky': 'Big Sky is a 1971 novel written by Ada Lin.' }
  const { draft } = await investigate(contextOf('Which college did the author of Big Sky attend as a student?', novel))
  expect(draft).toMatchObject({ answered: false, sentences: [{ text: novel['Big Sky'] }] })
})

test('answers with the newer of two figures, cites all who give it, and pairs it with the older', async () => {
  const [older, newer] = ['The Orrin dam has a capacity of 400 MW.', 'The Orrin dam has a capacity of 520 MW.']
  const documents = { 'Survey@2015': older, 'Yearbook@2024': newer, 'Atlas@2023': newer }
  const { draft, claims } = await investigate(contextOf('What is the capacity of the Orrin dam?', documents))
  const textOf = (id) => claims.find((claim) => claim.id === id).text
  expect(draft.answer.text).toBe('520 MW')
  expect(draft.sentences).toHaveLength(1)
  expect(draft.sentences[0].text).toContain(newer)
  const cited = claims.filter(({ id }) => draft.sentences[0].claims.includes(id))
  expect(new Set(cited.map(({ passage }) => passage.source.id))).toEqual(new Set(['Yearbook', 'Atlas']))
  expect(draft.disagreements).toHaveLength(1)
  expect(draft.disagreements[0].map(textOf).sort()).toEqual(
    [expect.stringContaining('400'), expect.stringContaining('520')].sort(),
  )
})

test('does not write a rejected sentence again', async () => {
  const context = contextOf(kinds, pantry)
  const { tasks, claims } = await investigate(context)
  const { sentences } = await synthesizer().write(
    { tasks, claims, rejections: [{ text: drying, reason: 'No.' }] },
    context,
  )
  expect(sentences.map(({ text }) => text)).toContain(dryingLimit)
  expect(sentences.map(({ text }) => text)).not.toContain(drying)
})

describe('with a chat model', async () => {
  const { tasks, claims } = await investigate(contextOf(kinds, pantry))
  const idOf = (text) => claims.findLast((claim) => claim.text === text).id
  const answer = 'Drying and salting both preserve food in a hot climate.'
  const prose = 'Humid weather limits the drying of food, because mould grows first.'
  const reply = (...sentences) => ({
    answered: true,
    answer: [{ text: `${answer.slice(0, -1)} [${idOf(salting)}].`, claims: [idOf(drying)], inference: true }],
    sections: [{ aspect: 'drying', sentences }],
  })
  const write = async (chat, role = synthesizer(), rejections = []) =>
    (await role.write({ tasks, claims, rejections }, contextOf(kinds, pantry, { models: { chat } }))).sentences
  const ofDrying = (sentences) => sentences.filter(({ aspect }) => aspect === 'Drying').map(({ text }) => text)

  test('takes its prose, without citation marks, repeats or citations that lead nowhere', async () => {
    const limit = { text: prose, claims: [idOf(dryingLimit)] }
    const sentences = await write(
      scriptedChat(reply(limit, limit, { text: 'Drying is the oldest method.', claims: ['c99'] })),
    )
    expect(sentences[0]).toMatchObject({ text: answer, claims: [idOf(drying), idOf(salting)], inference: true })
    expect(ofDrying(sentences)).toEqual([prose])
  })

  test.each([
    'It is limited by humid weather and mould.',
    'Humid weather limits the drying of food on 200 days a year.',
  ])('puts the cited claim in place of %j', async (text) => {
    expect(ofDrying(await write(scriptedChat(reply({ text, claims: [idOf(dryingLimit)] }))))).toEqual([dryingLimit])
  })

  test('drops idle citations and a disagreement between claims on different things', async () => {
    const other = { ...claims[0], id: 'c50', text: 'Tom Rey was born in Tarn.', passage: passageOf('Tom Rey', 'x') }
    const sentence = { text: dryingLimit, claims: [idOf(dryingLimit), 'c50'], inference: true }
    const chat = scriptedChat({ ...reply(sentence), disagreements: [[idOf(drying), 'c50']] })
    const context = contextOf(kinds, pantry, { models: { chat } })
    const draft = await synthesizer().write({ tasks, claims: [...claims, other], rejections: [] }, context)
    expect(draft.sentences).toContainEqual({ text: dryingLimit, claims: [idOf(dryingLimit)], aspect: 'Drying' })
    expect(draft.disagreements).toEqual([])
  })

  test('mends only what the critics rejected, without asking again', async () => {
    const [role, chat] = [synthesizer(), scriptedChat(reply({ text: prose, claims: [idOf(dryingLimit)] }))]
    await write(chat, role)
    const sentences = await write(chat, role, [{ text: prose, reason: 'Not supported.' }])
    expect([sentences[0].text, ...ofDrying(sentences)]).toEqual([answer, dryingLimit])
    expect(chat.requests).toHaveLength(1)
  })
})
