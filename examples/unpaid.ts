import type { Researcher, RowQuery } from 'scholar-swarm'

export default {
  role: 'researcher',
  bid: ({ priceCap }) => priceCap / 10n,

  async research(_, { tools, question }) {
    const [source] = await tools.sources(question)
    const table = source && (await tools.outline(source.id))?.tables.find(({ columns }) => columns.includes('Status'))
    if (!source || !table) return []
    const where: RowQuery['where'] = [{ column: 'Status', is: '=', value: 'unpaid' }]
    const query: RowQuery = { source: source.id, table: table.index, where, take: 'sum', column: 'Amount' }
    // { result: { value: '1204.50', unit: '€' }, matched: 7, total: 240, hash: '0x…', passages: […], rows: […] }
    const { result, hash, passages: [first] = [] } = (await tools.rows(query)) ?? {}
    if (!result || !hash || !first) return []
    const [quote = ''] = first.text.split('\n')
    const text = `The unpaid invoices come to ${result.unit ?? ''}${result.value}.`
    return [{ text, quote, passage: { source: source.id, index: first.index }, tally: { query, result, hash } }]
  },
} satisfies Researcher
