import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { localModels } from './local.ts'

const call = { signal: new AbortController().signal }
const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'scholar-swarm')
const near = (value) => expect.closeTo(value, 1.7)

async function open(kind, context) {
  if (!process.env.SCHOLAR_SWARM_TEST_MODELS) context.skip('it downloads models: set SCHOLAR_SWARM_TEST_MODELS=1')
  const notices = []
  const models = await localModels({ wanted: [kind], cacheFolder, onNotice: (notice) => notices.push(notice) })
  if (notices.some((notice) => /answered 40\d|download from/.test(notice))) context.skip(notices[0])
  expect(notices).toEqual([])
  return models[kind]
}

// The expected values are those of the same weights in PyTorch, so these tests hold the conversion to the original.

test('the converted BERT ranks as the original does', async (context) => {
  const ranker = await open('ranker', context)
  const texts = ['The Korrin dam was completed in 1987.', 'The dam holds back a lake.', 'Bees make honey.']
  expect(await ranker.rank('When was the dam built?', texts, call)).toEqual([0.995, 0.01, 0].map(near))
})

test('the converted RoBERTa finds an answer to the letter, or none', async (context) => {
  const answerer = await open('answerer', context)
  const texts = ['The dam (designed by Ana Muñoz) opened in 1987.', 'Bees make honey.', '']
  const [found, ...others] = await answerer.answer('Who designed the dam?', texts, call)
  expect(found).toEqual({ text: 'Ana Muñoz', start: 21, end: 30, score: near(0.993) })
  expect(others).toEqual([undefined, undefined])
})

test('the converted DeBERTa judges as the original does, also across a long text', async (context) => {
  const checker = await open('checker', context)
  const gates = Array.from({ length: 30 }, (_, at) => `Gate ${at} of the dam was inspected and painted.`).join(' ')
  const pairs = [
    { premise: `The dam opened in May. ${gates}`, claim: 'The dam has been open since the spring.' },
    {
      premise: 'Unemployment in Varna stood at 6.8% in June, down from 7.5% a year earlier.',
      claim: "Varna's jobless rate was not 6.8% in June, compared with 7.5% the year before.",
    },
  ]
  expect(await checker.check(pairs, call)).toEqual([
    { supports: near(0.997), contradicts: near(0.001) },
    { supports: near(0.469), contradicts: near(0.524) },
  ])
})
