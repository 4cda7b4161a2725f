import { countWords } from '@scholar-swarm/sdk'
import { describe, expect, test } from 'vitest'
import { claimFrom, contextOf, investigate } from '../../test/research.ts'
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

test('opens with the kinds as an inference, and gives each a section', async () => {
  const { draft, under } = await investigate(contextOf(kinds, pantry))
  expect(draft.sentences[0]).toMatchObject({
    text: 'The sources point to drying and salting as methods of preserving food.',
    inference: true,
  })
  expect(draft.sentences[0].claims).toHaveLength(2)
  expect([under('Drying'), under('Salting')]).toEqual([[drying, dryingLimit], [salting]])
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

describe("a researcher's own view of a question of fact", () => {
  const question = 'Who drew the Orrin dam?'
  const task = { aspect: question, question, queries: [], claims: 1 }
  const proposing = (grounds) => ({
    ...claimFrom('Notes', 'Its plans are the work of Ana Ruiz.'),
    id: 'c1',
    task,
    bearing: { as: 'ground', answer: { text: 'Ana Ruiz', grounds } },
  })
  const answerFrom = async (claim, rejections = []) =>
    (await synthesizer().write({ tasks: [task], claims: [claim], rejections }, contextOf(question, {}))).answer

  test('is taken up with no model, and left to the critics', async () => {
    expect(await answerFrom(proposing(1))).toEqual({ text: 'Ana Ruiz', claims: ['c1'] })
  })

  test('is dropped when one of its grounds was not approved, or the critics refused a draft', async () => {
    expect(await answerFrom(proposing(2))).toBeUndefined()
    expect(await answerFrom(proposing(1), [{ text: 'Something.', reason: 'No.' }])).toBeUndefined()
  })
})

describe("claims of a role's own kind", () => {
  const taskOf = (question, claims) => ({ aspect: question, question, queries: [], claims })
  const lacking = (name, task, id) => ({
    ...claimFrom(name, ''),
    text: `${name} has no clause on the protection of personal data.`,
    custom: { kind: 'missing-clause', restsOn: 'source', data: {} },
    task,
    id,
  })
  const write = (question, tasks, claims, more = {}) =>
    synthesizer().write({ tasks, claims, rejections: [] }, contextOf(question, {}, more))
  const [which, law] = ['Which contracts say nothing of personal data?', 'Which law governs the contracts?']

  test.each([
    ['one question of fact', which, [taskOf(which, 1)]],
    ['several questions of fact', 'Review these contracts', [taskOf(which, 1), taskOf(law, 1)]],
    ['a broad question', 'Review these contracts', [taskOf('Personal data', 4), taskOf('Governing law', 4)]],
  ])('are each stated once, however alike, for %s', async (_, question, tasks) => {
    const claims = ['Kestrel', 'Marlow'].map((name, at) => lacking(name, tasks[0], `c${at + 1}`))
    const { sentences, open = [], answer } = await write(question, tasks, claims)
    expect(sentences).toMatchObject(claims.map(({ id, text }) => ({ text, claims: [id] })))
    expect([answer, open.includes(which)]).toEqual([undefined, false])
  })

  test('follow an answer, within the words that it leaves', async () => {
    const task = taskOf(law, 1)
    const bearing = { as: 'ground', answer: { text: 'Scots law', grounds: 1 } }
    const ground = { ...claimFrom('Policy', 'Scots law governs the contracts.'), id: 'c1', task, bearing }
    const others = ['Kestrel', 'Kestrel', 'Marlow'].map((name, at) => lacking(name, taskOf(which, 1), `c${at + 2}`))
    const { answer, sentences } = await write(law, [task, others[0].task], [ground, ...others], { words: 20 })
    expect([answer.text, sentences.map(({ claims }) => claims)]).toEqual(['Scots law', [['c1'], ['c2', 'c3']]])
  })
})
