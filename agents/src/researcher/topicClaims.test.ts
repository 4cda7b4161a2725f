import { expect, test } from 'vitest'
import { contextOf, investigate, toolsOver } from '../../test/research.ts'

/** Researches, with a critic, in sources that are all named by any question that has their subject. */
async function reportOn(question, sources) {
  const passages = sources.flatMap(({ lines, ...described }) => {
    const source = { uri: described.id, title: described.id, kind: 'document', retrievedAt: '2026-01-01', ...described }
    return lines.map(([heading, text, more], index) => ({ source, index, heading, text, page: index + 1, ...more }))
  })
  const all = [...new Set(passages.map(({ source }) => source))]
  const tools = toolsOver({
    search: async (_, { source }) =>
      passages.filter((each) => !source || each.source.id === source).map((each) => ({ ...each, score: 1 })),
    read: async (refs) =>
      refs.flatMap((ref) => passages.filter(({ source, index }) => source.id === ref.source && index === ref.index)),
    sources: async (asked) => all.filter(({ subject }) => asked === '' || asked.includes(subject)),
  })
  const found = await investigate(contextOf(question, {}, { tools }), { reviewed: true })
  return { ...found, texts: found.draft.sentences.map(({ text }) => text) }
}

test('reports on a subject from the prose of its own latest report', async () => {
  const [rivals, storms] = ['We compete with two larger yards on price.', 'Storms are a risk to our only dry dock.']
  const table = {
    index: 0,
    rowCount: 1,
    rows: [{ index: 0, label: 'Fire', cells: [{ row: 'Fire', column: 'Cover', text: 'none' }] }],
  }
  const { texts, draft } = await reportOn('Analyze Acme: competitors, risks', [
    {
      id: 'new',
      subject: 'Acme',
      period: '2024',
      lines: [
        [undefined, 'Tick the box if the filer has told of every risk.'],
        ['Competition', rivals],
        ['Risk factors', storms],
        ['Risk factors', 'Risk: fire in the paint shop; Cover: none at all.', { table }],
        ['Item 15. Exhibits', 'The policy on risk is filed with this report.'],
      ],
    },
    { id: 'old', subject: 'Acme', period: '2023', lines: [['Risk factors', 'Strikes are a risk to our order book.']] },
    {
      id: 'other',
      subject: 'Bolt',
      period: '2024',
      lines: [['Risk factors', 'Acme is a risk to our sales of ferries.']],
    },
  ])
  expect(texts).toEqual([rivals, storms])
  expect(draft.answered).toBe(true)
})

test('says whose each sentence is, in a comparison of two subjects', async () => {
  const { texts } = await reportOn('Compare Acme and Bolt on risks', [
    { id: 'a', subject: 'Acme', lines: [['Outlook', 'Storms are a risk to our only dry dock.']] },
    { id: 'b', subject: 'Bolt', lines: [['Outlook', 'We see a risk of strikes among welders.']] },
  ])
  expect(texts).toEqual([
    'Acme: Storms are a risk to our only dry dock.',
    'Bolt: We see a risk of strikes among welders.',
  ])
})

test('leaves out a superseded version, and lines that are only quoted', async () => {
  const rule = 'Travel is booked through the office a week ahead.'
  const { texts } = await reportOn('How is travel booked?', [
    {
      id: 'v1',
      replacedBy: { source: 'v2', from: '2025' },
      lines: [['Rules', 'Travel is booked by each person alone.']],
    },
    { id: 'v2', replaces: ['v1'], lines: [['Rules', rule]] },
    { id: 'mail', lines: [[undefined, 'Travel is booked on any card that you like.', { quoted: true }]] },
  ])
  expect(texts).toEqual([rule])
})

test('sums up a document under its own headings, and the critic approves', async () => {
  const lines = [
    [undefined, 'The harbour board met to plan the coming season.'],
    ['Dredging', 'The channel will be dredged to four metres in April.'],
    ['Dredging', 'Dredged sand goes to the north beach by barge.'],
    ['Fees', 'Mooring fees rise by a tenth for visiting yachts.'],
  ]
  const { texts, under, draft } = await reportOn('Summarise this document', [{ id: 'minutes', lines }])
  expect(texts).toEqual(lines.map(([, text]) => text))
  expect([under('Fees'), draft.answered]).toEqual([[lines[3][1]], true])
})

const cells = {
  Engines: [
    'Fuel cells drive many forklifts in large warehouses.',
    'Fuel cells are expensive because their plates need platinum.',
    'Coin cells are limited by their size, and burn no fuel.',
  ],
}

test('says what holds a thing back, and nothing of its namesakes', async () => {
  const { draft } = await investigate(contextOf('What holds fuel cells back?', cells))
  expect(draft.sentences.map(({ text }) => text)).toEqual([cells.Engines[1]])
})

test.each(['How do fuel cells affect warehouse rents?', 'What are the health risks of fuel cells?'])(
  'does not call %j answered by what only shares its subject',
  async (question) => {
    expect((await investigate(contextOf(question, cells))).draft.answered).toBe(false)
  },
)
