import { afterAll, expect, test } from 'vitest'
import { sandbox } from './cli.ts'

const bridge = (length: string) =>
  `# Ardel Bridge\n\nThe Ardel Bridge opened in 1974. It is ${length} long. It was designed by Lena Okafor. The bridge is made of steel.\n`
const box = sandbox({ 'docs/bridge.md': bridge('1.25 km') })
afterAll(() => box.dispose())

const command = (question: string, ...flags: string[]) => [
  'ask',
  question,
  '--docs',
  'docs',
  '--engine',
  'lexical',
  ...flags,
]
const length = command(
  'How long is the Ardel Bridge?',
  '--type',
  'uint',
  '--unit',
  'm',
  '--scale',
  '1',
  '--critics',
  '1',
)
const timeout = 120_000

test('three critics attest a no, and its bundle verifies', { timeout }, async () => {
  const result = await box.json(command('Did the Ardel Bridge open in 1990?', '--type', 'bool', '--out', 'bundle'))
  expect(result).toMatchObject({
    status: 'attested',
    answer: false,
    encoded: '0x00',
    agreed: 3,
    panel: 3,
    reused: false,
  })
  expect(JSON.stringify(result.claims)).toContain('opened in 1974')
  expect((await box.run(['verify', 'bundle'])).code).toBe(0)
})

test('a number is converted and scaled, and reused until its document changes', { timeout }, async () => {
  const first = await box.json(length)
  expect(first).toMatchObject({ status: 'attested', answer: '12500', reused: false })
  expect(await box.json(length)).toMatchObject({ answer: '12500', reused: true, questionHash: first.questionHash })
  box.write({ 'docs/bridge.md': bridge('900 metres') })
  const changed = await box.json([...length, '--dry-run'])
  expect(changed.questionHash).not.toBe(first.questionHash)
  expect(changed.earlier ?? null).toBeNull()
})

test('a batch answers in order, pays once for a question that is spelt two ways, and says what is undecided', {
  timeout,
}, async () => {
  const rows = [
    { id: 'steel', question: 'Is the Ardel Bridge made of steel?' },
    { id: 'again', question: 'is the  Ardel Bridge made of steel' },
    { question: 'When did the Ardel Bridge open?', format: { type: 'uint', unit: 'year' } },
    { id: 'safe', question: 'Is the Ardel Bridge safe today?' },
  ]
  box.write({ 'asks.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') })
  const flags = ['--type', 'bool', '--critics', '1', '--out', 'all', '--json']
  const { code, stdout, stderr } = await box.run(command('--batch=asks.jsonl', ...flags))
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(results).toMatchObject([
    { id: 'steel', answer: true, reused: false },
    { id: 'again', answer: true, reused: true, questionHash: results[0].questionHash },
    { id: 3, answer: '1974' },
    { id: 'safe', status: 'unanswered', cause: 'undecided' },
  ])
  expect(stderr).toContain('[safe] "today" makes the answer change')
  expect([code, (await box.run(['verify', 'all/again'])).code]).toEqual([0, 0])
})

test("the question hash follows a source's subject and period, and the check knows the engine", {
  timeout,
}, async () => {
  async function preview(company, period) {
    box.write({
      'filed/report.md': `---\ncompany: ${company}\ntitle: Annual report ${period}\n---\nOur revenue was $5 million.\n`,
    })
    const flags = ['--type', 'bool', '--critics', '1', '--engine', 'lexical', '--docs', 'filed', '--dry-run']
    return box.json(['ask', 'Revenue was $5 million.', ...flags])
  }
  const first = await preview('Ardel', 2023)
  expect(first).toMatchObject({ warnings: [{ kind: 'engine' }], notes: [expect.stringContaining('own words')] })
  const others = [await preview('Borel', 2023), await preview('Ardel', 2024), await preview('Ardel', 2023)]
  expect(others.map(({ questionHash }) => questionHash === first.questionHash)).toEqual([false, false, true])
})

test('a batch with a bad row is refused whole', { timeout }, async () => {
  box.write({
    'bad.jsonl':
      '{"question": "Is it open?"}\n{"id": "b", "question": "Which?", "format": {"type": "choice", "options": ["x"]}}',
  })
  const { code, stdout, stderr } = await box.run(command('--batch=bad.jsonl', '--type', 'bool'))
  expect([code, stdout]).toEqual([2, ''])
  expect(stderr).toContain('The row with the id "b" cannot be asked. A Choice cannot have 1 option.')
})

test('a choice is given by its index', { timeout }, async () => {
  const options = ['--option', 'wood', '--option', 'steel', '--critics', '1']
  const result = await box.json(command('What is the Ardel Bridge made of?', '--type', 'choice', ...options))
  expect(result).toMatchObject({ status: 'attested', answer: 1, encoded: '0x01' })
})

test('a text comes from one critic, with a caution, and can be found again', { timeout }, async () => {
  const result = await box.json(command('Who designed the Ardel Bridge?', '--type', 'text'))
  expect(result).toMatchObject({ status: 'attested', answer: 'Lena Okafor', panel: 1 })
  expect(result.caution).toMatch(/money/i)
  expect((await box.json(['asks', 'designed'])).asks).toMatchObject([{ answer: 'Lena Okafor' }])
})

test.each([
  [['--type', 'choice', '--option', 'only'], /option/],
  [[], /--type/],
  [['--type', 'bool', '--batch', 'asks.jsonl'], /takes the place/],
  [['--type', 'text', '--critics', '3'], /one/],
  [['--type', 'bool', '--unit', 'MW'], /--unit/],
])('refuses %j before paying', { timeout }, async (flags, message) => {
  const { code, stderr } = await box.run(command('Is the Ardel Bridge open?', ...flags))
  expect(code).toBe(2)
  expect(stderr).toMatch(message)
})
