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
  [['--type', 'text', '--critics', '3'], /one/],
  [['--type', 'bool', '--unit', 'MW'], /--unit/],
])('refuses %j before paying', { timeout }, async (flags, message) => {
  const { code, stderr } = await box.run(command('Is the Ardel Bridge open?', ...flags))
  expect(code).toBe(2)
  expect(stderr).toMatch(message)
})
