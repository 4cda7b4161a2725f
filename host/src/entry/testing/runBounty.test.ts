import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineKind, z } from '@scholar-swarm/sdk/public'
import { testSwarm } from '@scholar-swarm/sdk/testing'
import { expect, onTestFinished, test } from 'vitest'
import { openSources } from '../../sources/sources.ts'
import { loadRole } from '../../wiring/roles.ts'
import { runBounty } from './runBounty.ts'

const question = 'How did Alder’s sales, wages and shops change in 2023?'
const documents = {
  'alder.md':
    '# Alder\n\nAlder opened 12 shops in Leeds in 2023.\n\nIn millions of dollars.\n\n| | 2023 | 2022 |\n| --- | --- | --- |\n| Sales | $1,500 | $1,200 |\n| Wages | $741 | $742 |\n',
}

const silence = defineKind({
  name: 'silence',
  restsOn: 'source',
  schema: z.object({}),
  says: () => 'Alder opened 12 shops in Leeds in 2023.',
  check: () => ({ vote: 'yes', reason: '' }),
})

const researcher = {
  role: 'researcher',
  bid: () => 1000n,
  async research(_, { tools }) {
    const [prose] = await tools.search('shops Leeds', { only: 'prose' })
    const [table] = await tools.search('sales', { only: 'tables' })
    const at = ({ source, index }) => ({ source: source.id, index })
    const said = (text) => ({ text, quote: 'Alder opened 12 shops in Leeds in 2023.', passage: at(prose) })
    const cell = (row, place) => {
      const { label, index, cells } = table.table.rows[row]
      const { value, unit, scale, period } = cells[place]
      const figure = { value, unit, scale, period, measure: label, cell: { row: index, place } }
      return { quote: table.text.split('\n')[row], passage: at(table), figure }
    }
    const growth = (text, value) => {
      const operands = [0, 1].map((place) => ({ name: 'ab'[place], ...cell(0, place) }))
      const calculation = { expression: '(a - b) / b * 100', operands, result: { value, unit: '%' } }
      return { text, quote: operands[0].quote, passage: at(table), calculation }
    }
    return [
      said('In 2023, Alder opened 12 shops in Leeds.'),
      { text: 'Alder’s sales in 2023 were $1,500 million.', ...cell(0, 0) },
      { text: 'Wages were $741 million in 2023.', ...cell(1, 0) },
      growth('Sales grew by 25.0% from 2022 to 2023.', '25.0'),
      said('In 2023, Alder opened 21 shops in Leeds.'),
      { text: 'Wages were $741 million in 2022.', ...cell(1, 1) },
      growth('Sales grew by 52.0% from 2022 to 2023.', '52.0'),
      silence.claim({}, prose.source),
    ]
  },
}

/** The critic and the library as a home wires them for `--docs` and `--engine lexical`. */
async function asWired() {
  const home = mkdtempSync(join(tmpdir(), 'scholar-swarm-'))
  onTestFinished(() => rmSync(home, { recursive: true, force: true }))
  mkdirSync(join(home, 'docs'))
  writeFileSync(join(home, 'docs/alder.md'), documents['alder.md'])
  const sources = await openSources({ docs: [join(home, 'docs')], search: [], home, env: {} })
  const librarian = { role: 'librarian', library: sources.library }
  const critic = await loadRole({ role: 'critic' })
  const swarm = await testSwarm({ roles: { researcher, critic, librarian }, patienceMs: 30_000 })
  const { result } = await swarm.research(question).finally(swarm.stop)
  await sources.close()
  return result
}

test("runBounty's critic judges paraphrases, figures and calculations as the real one does, and approves no custom kind", async () => {
  const { result, warnings } = await runBounty({ question, roles: { researcher }, documents, patienceMs: 30_000 })
  const judged = ({ claims }) => claims.map(({ text, quote, verdict, reason }) => ({ text, quote, verdict, reason }))
  expect(warnings).toEqual([])
  expect(judged(result)).toEqual(judged(await asWired()))
  expect(result.claims.map(({ verdict }) => verdict)).toEqual([
    ...Array(4).fill('approved'),
    ...Array(3).fill('rejected'),
    'unverifiable',
  ])
})

test('a document may have any name, and one that cannot be read is named in the result', async () => {
  const documents = { '../https://dams': 'Dams hold water.', 'scan.pdf': Uint8Array.of(0, 1, 2, 0) }
  const { result } = await runBounty({ question: 'dams', documents, patienceMs: 30_000 })
  expect(result.claims).toMatchObject([{ verdict: 'approved', source: { id: '../https://dams' } }])
  expect(result.notices).toMatchObject([{ subject: 'scan.pdf', unread: true }])
})

test.each([
  [{ docs: ['papers'] }, 'Unrecognized key: "docs"'],
  [{ documents: 'papers' }, 'documents: expected the contents of files by name'],
  [{ roles: { mine: './researcher.ts' } }, 'roles.mine is not a role'],
  [{ roles: { mine: { role: 'critic', review() {}, kinds: silence } } }, /reviewReport[\s\S]*kinds/],
])('runBounty refuses %j before it starts', async (slip, problem) => {
  await expect(runBounty({ question, ...slip })).rejects.toThrow(problem)
})

test('a bid above the cap is warned of, and a pass is not', async () => {
  const roles = { dear: { ...researcher, bid: () => 10n ** 18n }, idle: { ...researcher, bid: () => undefined } }
  const { warnings } = await runBounty({ question, roles })
  expect(warnings).toContainEqual(expect.stringMatching(/^dear: its bid of 10+ was not sent, because priceCap is \d+/))
  expect(warnings.filter((warning) => !warning.startsWith('dear'))).toEqual([])
})
