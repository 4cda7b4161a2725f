import { expect, test } from 'vitest'
import { folderOf } from '../../test/folder.ts'

const { research } = await folderOf({
  'results.md':
    '# Oakline Furniture Ltd: annual report 2025\n\nOakline Furniture was founded in 1998 by Margaret Olsen. It is based in Sheffield.',
  'call.md':
    '# Call with Oakline Furniture, 4 March 2026\n\nOakline employs 212 people. Dearer timber is a risk to margins next year.',
  'other.md': '# Call with Pinefold, 5 March 2026\n\nA strike at the docks is a risk to deliveries next year.',
})

test("a note on a company is read beside the company's own report, and a note on another is not", async () => {
  const { draft } = await research("What are Oakline's risks?")
  expect(draft.sentences.map(({ text }) => text)).toEqual([expect.stringContaining('Dearer timber')])
})

test('sentences that share only the company with a question are not offered in place of its answer', async () => {
  expect((await research("Who is Oakline's auditor?")).draft.sentences).toEqual([])
})
