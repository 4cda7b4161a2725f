import { expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'

const labels = [
  ['Revenues', 'Revenues were'],
  ['Cost of sales', 'Cost of sales was'],
  ['Earnings per share', 'Earnings per share were'],
  ['Dividends declared', 'Dividends declared were'],
  ['Accrued expenses', 'Accrued expenses were'],
  ['Operating loss', 'Operating loss was'],
  ['NET INCOME', 'Net income was'],
  ['TOTAL ASSETS', 'Total assets were'],
  ['ADJUSTED EBITDA', 'ADJUSTED EBITDA was'],
  ['COGS', 'COGS was'],
]

const folders = new Map()
for (const [label] of labels)
  folders.set(label, await folderOf({ 'a.md': `| | 2025 | 2024 |\n| --- | --- | --- |\n| ${label} | 12 | 9 |` }))

test.each(labels)('words the row %s as “%s”', async (label, opening) => {
  const { draft } = await folders.get(label).research(`What was ${label} in 2025?`)
  expect(draft.sentences[0].text).toBe(`${opening} 12 in 2025.`)
})
