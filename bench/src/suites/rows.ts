import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openDocuments } from '@scholar-swarm/providers/documents'
import { directTools, type RowQuery } from '@scholar-swarm/sdk'
import type { Suite } from '../suite.ts'

const regions = ['North', 'South', 'East', 'West']

/** A ledger in which every seventh order is unpaid, with what those come to. */
function ledger(rows: number) {
  const orders = Array.from({ length: rows }, (_, at) => ({ at, cents: (at * 7919) % 1_000_000, isPaid: at % 7 > 0 }))
  const lines = orders.map(
    ({ at, cents, isPaid }) => `OR-${at},${regions[at % 4]},${isPaid ? 'paid' : 'unpaid'},${(cents / 100).toFixed(2)}`,
  )
  const unpaid = orders.filter(({ isPaid }) => !isPaid)
  const sum = (unpaid.reduce((total, { cents }) => total + cents, 0) / 100).toFixed(2)
  return { csv: `Order,Region,Status,Amount\n${lines.join('\n')}\n`, count: String(unpaid.length), sum }
}

export const run: Suite = async ({ scratch, report }) => {
  for (const rows of [20_000, 200_000]) {
    const folder = join(scratch, `ledger-${rows}`)
    const { csv, ...expected } = ledger(rows)
    mkdirSync(folder)
    writeFileSync(join(folder, 'orders.csv'), csv)
    let startMs = performance.now()
    const lap = (what: string) => {
      report(`${rows} rows: ${what}, s`, ((performance.now() - startMs) / 1000).toFixed(2))
      startMs = performance.now()
    }
    const library = await openDocuments({ paths: [folder], indexFolder: join(scratch, 'indexes') })
    lap('first indexing')
    const { signal } = new AbortController()
    const tools = directTools(library, {
      bounty: 'bench',
      domains: { allow: [], block: [] },
      language: 'en',
      signal,
      notify() {},
    })
    const where: RowQuery['where'] = [{ column: 'Status', is: '=', value: 'unpaid' }]
    for (const take of ['count', 'sum'] as const) {
      const found = await tools.rows({ source: 'orders.csv', table: 0, where, take, column: 'Amount' })
      if (found?.result?.value !== expected[take])
        throw new Error(`The ${take} is ${found?.result?.value}, not ${expected[take]}.`)
      lap(`filter and ${take}`)
    }
    library.close()
  }
}
