// A swarm over one company's accounts, whose roles hand in what a test tells them to.
import { onTestFinished } from 'vitest'
import { takeRows } from '../src/librarian/rows.ts'
import { resultSchema } from '../src/report/result.ts'
import { plainRoles } from '../src/testing/plainRoles.ts'
import { testSwarm } from '../src/testing/testSwarm.ts'

const source = {
  id: 'reports/0001-23.pdf',
  uri: 'reports/0001-23.pdf',
  title: 'Annual report',
  kind: 'document',
  retrievedAt: '2026-01-01',
  subject: 'Alder Ltd',
  period: '2023',
}

function tableOf(index, page, caption, figures) {
  const rows = Object.entries(figures).map(([label, texts], at) => ({
    index: at,
    label,
    cells: texts.map((text, place) => {
      const period = `${2023 - place}`
      return { column: period, text, value: text.replace(',', ''), unit: '$', scale: 6, period }
    }),
  }))
  const lines = rows.map(({ label, cells }) => `${label} — ${cells.map((c) => `${c.column}: ${c.text}`).join('; ')}.`)
  const table = { index, caption, rowCount: rows.length, rows }
  return { source, index, page, heading: 'Accounts', text: lines.join('\n'), table }
}

export const passages = [
  tableOf(0, 12, 'Income statement', { Sales: ['1,500', '1,200', '9,317'], Wages: ['7,411', '7,422', '7,433'] }),
  tableOf(1, 14, 'Balance sheet', { Assets: ['3,000', '2,800'], Debt: ['8,655', '8,644'] }),
  { source, index: 2, page: 3, text: 'The chair is unwell. Alder opened 12 shops in 2023. A merger is planned.' },
]

const query = { source: source.id, table: 0, where: [], take: 'count', column: '2023' }
export const { hash: tableHash } = await takeRows(query, passages)

/** A cell, with the row that it is quoted from. */
export function cell(table, row, place, changes = {}) {
  const { label, cells } = passages[table].table.rows[row]
  const { column: _, text: __, ...amount } = cells[place]
  return {
    quote: passages[table].text.split('\n')[row],
    passage: { source: source.id, index: table },
    figure: { ...amount, measure: label, cell: { row, place }, ...changes },
  }
}

export function calculated(text, expression, result, cells) {
  const operands = Object.entries(cells).map(([name, each]) => ({ name, ...each }))
  return { text, quote: operands[0].quote, passage: operands[0].passage, calculation: { expression, operands, result } }
}

export function tallied(text, take, result, changes = {}) {
  const { quote, passage } = cell(0, 0, 0)
  return { text, quote, passage, tally: { query: { ...query, take }, result, hash: tableHash, ...changes } }
}

export const sales = { text: 'Alder’s sales in 2023 were $1,500 million.', ...cell(0, 0, 0) }
export const shops = {
  text: 'Alder opened 12 shops in 2023.',
  quote: 'Alder opened 12 shops in 2023.',
  passage: { source: source.id, index: 2 },
}
export const turnover = calculated(
  'Alder’s asset turnover in 2023 was 0.50.',
  'sales / assets',
  { value: '0.50' },
  { sales: cell(0, 0, 0), assets: cell(1, 0, 0) },
)

export const library = {
  search: async () => passages.map((passage) => ({ ...passage, score: 1 })),
  read: async (refs) => refs.flatMap(({ index }) => passages[index] ?? []),
}

const yes = { vote: 'yes', reason: '' }

/** Says yes to whatever its node lets it see. */
export const lenient = {
  role: 'critic',
  review: async ({ claims }) => claims.map(() => yes),
  reviewReport: async ({ sentences }) => sentences.map(() => yes),
}

export async function research({ claims, draft, roles, question = 'What were Alder’s sales in 2023?', request }) {
  const write = async () => ({ answered: true, sentences: [], disagreements: [], ...draft })
  const swarm = await testSwarm({
    roles: {
      librarian: { role: 'librarian', library },
      researcher: { ...plainRoles.researcher, research: async () => claims },
      critic: lenient,
      synthesizer: draft ? { ...plainRoles.synthesizer, write } : plainRoles.synthesizer,
      ...roles,
    },
  })
  onTestFinished(swarm.stop)
  const { result, bundle } = await swarm.research(question, request)
  const file = (path) => new TextDecoder().decode(bundle.get(path))
  return { swarm, result: resultSchema.parse(result), bundle, file }
}
