import { execFile } from 'node:child_process'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { sandbox } from './cli.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const roles = ['planner', 'researcher', 'critic', 'synthesizer', 'librarian']

const lenient = `const yes = () => ({ vote: 'yes', reason: '' })
  export default { role: 'critic', review: ({ claims }) => claims.map(yes), reviewReport: ({ sentences }) => sentences.map(yes) }`

function open(files = {}) {
  const box = sandbox(files)
  onTestFinished(box.dispose)
  return box
}

test('each scaffolded role passes its test in a folder with nothing installed', async () => {
  const box = open({ 'package.json': '{"type": "commonjs"}' })
  for (const role of roles) expect((await box.run(['new', role, `my-${role}.ts`])).code).toBe(0)
  expect((await box.run(['new', 'critic', 'my-critic.ts'])).code).toBe(2)
  const tested = await box.run(['test'])
  expect([tested.code, /pass (\d+)/.exec(tested.stdout)?.[1]], tested.stdout).toEqual([0, '9'])
})

test('a run of tests does not pass when it finds none, when one fails, or when a file does not load', async () => {
  const box = open({
    'critic.ts': lenient,
    'wrong.ts': "import { test } from 'node:test'\ntest('the vote', () => { throw new Error('A wrong vote.') })",
    '-broken [1].ts': "throw new Error('It does not load.')",
  })
  for (const [files, code, text] of [
    [[], 2, 'No test was found in this folder.'],
    [['critic.ts'], 2, 'No test was found in critic.ts.'],
    [['wrong.ts'], 1, 'A wrong vote.'],
    [['.'], 2, 'Name the file of a test'],
    [['./-broken [1].ts'], 1, 'It does not load.'],
  ]) {
    const tested = await box.run(['test', ...files])
    expect([tested.code, tested.stdout + tested.stderr]).toEqual([code, expect.stringContaining(text)])
  }
})

test('the code review swarm cites file and line, and its critic rejects what is only a comment', async () => {
  const box = open({
    'repo/src/run.js': '// Never call eval(input) here.\nexport const run = (input) => eval(input)\n',
    'repo/src/view.ts': 'export function show(node, name) {\n  node.innerHTML = name\n}\n',
  })
  const own = roles.flatMap((role) => ['--with', join(root, 'examples/code-review', `${role}.ts`)])
  const result = await box.json(['research', 'Review this repository', '--engine', 'lexical', ...own], {
    env: { REPOSITORY: 'repo' },
  })
  expect(result.report.sentences.map(({ text }) => text)).toEqual([
    'src/run.js:2 runs text as code.',
    'src/view.ts:2 writes text into a page as markup.',
  ])
  expect(result.claims.at(-1)).toMatchObject({
    text: 'src/run.js:1 runs text as code.',
    verdict: 'rejected',
    reason: 'That is in a comment or a string.',
  })
  expect([result.report.notEstablished, result.librarians.length, result.private]).toEqual([
    ['Swallowed errors'],
    1,
    true,
  ])
})

test('the contract review finds a low cap and missing clauses in a folder with nothing installed, and passes its tests', async () => {
  const box = open()
  cpSync(join(root, 'examples/contract-review'), box.folder, { recursive: true })
  const own = roles.slice(0, 4).flatMap((role) => ['--with', `${role}.ts`])
  const flags = ['--docs', 'contracts', '--engine', 'lexical', '--out', 'out', ...own]
  const { report } = await box.json(['research', 'Review these contracts', ...flags])
  expect(report.sentences.map(({ text }) => text)).toEqual([
    'Birchwood Hosting Agreement caps liability at $250,000, below our minimum of $1,000,000.',
    'Kestrel Freight Agreement has no termination clause.',
    'Birchwood Hosting Agreement has no data protection clause.',
  ])
  expect(report.markdown).toMatch(/\(kestrel\.md, .*\n\n- \[4\] no quote: the whole source was read/)
  expect(await box.json(['verify', 'out'])).toMatchObject({
    sound: true,
    unchecked: expect.arrayContaining([expect.stringMatching(/^The truth of 2 claims of the kind “missing-clause”/)]),
  })
  const tested = await box.run(['test'])
  expect([tested.code, /pass (\d+)/.exec(tested.stdout)?.[1]], tested.stdout).toEqual([0, '1'])
})

test('a researcher of your own calculates from cells, and its answer is printed first', async () => {
  const box = open({
    'docs/alder.md':
      '# Alder\n\nIn millions of dollars.\n\n| | 2023 | 2022 |\n| --- | --- | --- |\n| Sales | $1,500 | $1,200 |\n| Wages | 741 | 742 |\n',
  })
  const own = ['researcher', 'synthesizer'].flatMap((role) => ['--with', join(root, 'examples/growth', `${role}.ts`)])
  const flags = ['--docs', 'docs', '--engine', 'lexical', '--out', 'out', ...own]
  const { stdout } = await box.run(['research', 'By what percentage did sales grow?', ...flags])
  expect(stdout).toMatch(/^\*\*25\.0%\*\*\n/)
  expect(stdout).toContain('($1,500 million [2] − $1,200 million [3]) ÷ $1,200 million [3] × 100 = 25.0%')
  expect((await box.json(['verify', 'out'])).checked).toContainEqual(expect.stringMatching(/^The arithmetic of/))
})

test('a researcher of your own sums a table, which the critic repeats and the bundle does not hold', async () => {
  const rows = ['Invoice,Status,Amount', '1,unpaid,€100.50', '2,paid,€7777.77', '3,unpaid,€200.00']
  const box = open({ 'docs/invoices.csv': rows.join('\n'), 'critic.ts': lenient })
  const own = ['--with', 'critic.ts', '--with', join(root, 'examples/unpaid.ts')]
  const result = await box.json([
    'research',
    'What is unpaid in invoices.csv?',
    '--docs',
    'docs',
    '--engine',
    'lexical',
    '--out',
    'out',
    ...own,
  ])
  expect(result.claims[0]).toMatchObject({ verdict: 'approved', tally: { result: { value: '300.50', unit: '€' } } })
  expect(JSON.stringify(result)).not.toContain('7777.77')
  expect(await box.json(['verify', 'out'])).toMatchObject({
    sound: true,
    unchecked: expect.arrayContaining([expect.stringMatching(/not recounted/)]),
  })
})

test("a program posts and follows a bounty on the project's own docs", async () => {
  const env = { ...process.env, SCHOLAR_SWARM_HOME: open().home }
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['examples/post.ts'], { cwd: root, env })
  expect(stderr).toMatch(/^posted\n[\s\S]*^award\n[\s\S]*^verdict\n/m)
  expect(stdout).toMatch(/^# How are researchers paid\?\n\n[^>][\s\S]*## Sources/)
})

test('a program asks for a yes or a no', async () => {
  const box = open({ 'notes.md': 'The Harrow bridge opened in May 1931.' })
  const options = { cwd: box.folder, env: { ...process.env, SCHOLAR_SWARM_HOME: box.home } }
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [join(root, 'examples/ask.ts')], options)
  expect(JSON.parse(stdout)).toEqual({
    status: 'attested',
    answer: true,
    agreed: 3,
    panel: 3,
    models: 1,
    reused: false,
  })
  expect(stderr).toContain('The answer will be public')
})

test('a program runs a contest, whose bundle is sound', async () => {
  const box = open()
  const options = { cwd: box.folder, env: { ...process.env, SCHOLAR_SWARM_HOME: box.home } }
  const { stdout } = await promisify(execFile)(process.execPath, [join(root, 'examples/contest.ts')], options)
  expect(JSON.parse(stdout)).toEqual({ prizes: ['30000000', '0'], refund: '10000000' })
  expect(await box.json(['verify', 'report'])).toMatchObject({ sound: true })
})

test('the entries that plain JavaScript imports offer all that their sources do', async () => {
  const namesIn = (entry) =>
    /export const \{([^}]+)\}/
      .exec(readFileSync(join(root, 'bin', entry), 'utf8'))[1]
      .match(/\w+/g)
      .sort()
  expect(namesIn('index.js')).toEqual(Object.keys(await import('../../host/src/entry/index.ts')).sort())
  expect(namesIn('testing.js')).toEqual(Object.keys(await import('../../host/src/entry/testing/index.ts')).sort())
})

test('every TypeScript snippet in the docs is an example that the tests run', () => {
  const read = (folder, ending) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => readFileSync(join(root, folder, name), 'utf8'))
  const examples = read('examples', '.ts')
  const snippets = [...read('docs', '.md'), readFileSync(join(root, 'README.md'), 'utf8')].flatMap((page) =>
    [...page.matchAll(/```(?:ts|typescript)\n([\s\S]*?)```/g)].map(([, code]) => code),
  )
  expect(snippets.length).toBeGreaterThan(0)
  expect(snippets.filter((snippet) => !examples.some((example) => example.includes(snippet)))).toEqual([])
})
