import { itemsOf } from '@scholar-swarm/sdk'
import { expect, test } from 'vitest'
import { draftSchema } from '../../../sdk/src/evidence/work.ts'
import { claimFrom, contextOf, scriptedChat } from '../../test/research.ts'
import { synthesizer } from '../synthesizer/synthesizer.ts'

async function write(reply, { size = 4, words = 600, ...more } = {}) {
  const task = { aspect: 'Dams', question: 'Which dam is larger?', queries: [], claims: size }
  const claims = [
    { ...claimFrom('Orlin', 'It stores 41 hm³ behind a wall of rock.'), text: 'Orlin holds 41 hm³.' },
    claimFrom('Tarn', 'Tarn holds 12 hm³.'),
  ].map((claim, at) => ({ ...claim, id: `c${at + 1}`, task }))
  const chat = scriptedChat(reply)
  const context = contextOf(task.question, {}, { models: { chat }, words })
  const draft = await synthesizer().write({ tasks: [task], claims, rejections: [], ...more }, context)
  return { draft: draftSchema.parse(draft), asked: chat.requests[0].user }
}

const report = `Orlin is the larger. [c1, c2 †] Nothing backs this. [c9]

## Orlin leads

| Dam | hm³ |
| --- | --- |
| Orlin | 41 [c1] |
| Tarn | 12 [c2] |

Size differs. Orlin holds **41 hm³** [c1], and Tarn 12 [c2]. So Tarn is small.
GAP: How old are they?`

test('reads prose, conclusions, headings and tables, and shows the writer the evidence', async () => {
  const { draft, asked } = await write(report)
  expect(asked).toContain('behind a wall of rock')
  expect(draft).toMatchObject({ answered: true, headings: ['Orlin leads'], gaps: ['How old are they?'] })
  expect(itemsOf(draft).map(({ text, claims, inference }) => `${text} ${claims}${inference ? ' †' : ''}`)).toEqual([
    'Orlin is the larger. c1,c2 †',
    'Dam: Orlin; hm³: 41 c1',
    'Dam: Tarn; hm³: 12 c2',
    'Size differs. Orlin holds 41 hm³, and Tarn 12. c1,c2',
    'So Tarn is small. c1,c2 †',
    'Orlin leads c1,c2 †',
  ])
})

test('a draft that runs over loses the end of its longest section', async () => {
  const { draft } = await write(`${report}\n## Verdict\nOrlin wins. [c1 †]`, { words: 20 })
  expect(draft.sentences.map(({ text }) => text).slice(-2)).toEqual([
    expect.stringContaining('Size differs'),
    'Orlin wins.',
  ])
})

test('mends only what was rejected, with the reasons in view', async () => {
  const { draft: previous } = await write(report)
  const rejections = ['Dam: Tarn; hm³: 12', 'So Tarn is small.', 'Orlin leads'].map((text) => ({
    text,
    reason: 'Too bold.',
  }))
  const parts = ['| Tarn | about 12 [c2] |', '', 'Sizes'].map((text, at) => ({ n: at + 1, text }))
  const { draft, asked } = await write({ parts }, { previous, rejections })
  expect(asked).toContain('So Tarn is small. [c1, c2 †]\nRejected: Too bold.')
  expect(itemsOf(draft).map(({ text }) => text)).toEqual([
    'Orlin is the larger.',
    'Dam: Orlin; hm³: 41',
    'Dam: Tarn; hm³: about 12',
    'Size differs. Orlin holds 41 hm³, and Tarn 12.',
    'Sizes',
  ])
})

test('sets the answer to a question of fact, or leaves the question open', async () => {
  expect((await write('ANSWER: Orlin\nOrlin holds more. [c1, c2]', { size: 1 })).draft).toMatchObject({
    answered: true,
    answer: { text: 'Orlin', claims: ['c1', 'c2'], sentence: 'Orlin holds more.' },
  })
  expect((await write('Tarn holds 12 hm³. [c2]', { size: 1 })).draft).toMatchObject({
    answered: false,
    open: ['Which dam is larger?'],
  })
})
