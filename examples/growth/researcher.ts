import type { Claim, Operand, Researcher } from 'scholar-swarm'

export default {
  role: 'researcher',
  bid: ({ priceCap }) => priceCap / 10n,

  // Finds the row that the question names, and works out its growth between its last two periods.
  async research({ task }, { tools }) {
    const hits = await tools.search(task.question, { only: 'tables' })
    const claims = hits.flatMap(({ source, index, text, table }) =>
      (table?.rows ?? []).flatMap((row, line): Claim[] => {
        const quote = text.split('\n')[line] ?? ''
        const passage = { source: source.id, index }
        const dated = row.cells.flatMap(({ value, unit, scale, period }, place) =>
          value && period ? { value, unit, scale, period, measure: row.label, cell: { row: row.index, place } } : [],
        )
        const [now, before] = dated.sort((a, b) => b.period.localeCompare(a.period))
        const isNamed = row.label !== '' && task.question.toLowerCase().includes(row.label.toLowerCase())
        if (!isNamed || !now || !before || now.period === before.period || Number(before.value) <= 0) return []

        const operands: Operand[] = [
          { name: 'now', figure: now, quote, passage },
          { name: 'before', figure: before, quote, passage },
        ]
        const result = { value: ((Number(now.value) / Number(before.value) - 1) * 100).toFixed(1), unit: '%' }
        const calculation = { expression: '(now - before) / before * 100', operands, result }
        const growth = `${row.label} grew by ${result.value}% from ${before.period} to ${now.period}.`
        return [{ text: growth, quote, passage, calculation }]
      }),
    )
    return claims.slice(0, 1)
  },
} satisfies Researcher
