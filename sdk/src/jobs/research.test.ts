import { expect, test } from 'vitest'
import { library, passages, research } from '../../test/accounts.ts'

test('a finding too large for its artifact loses its last claims, and not its pay', async () => {
  const cells = Array.from({ length: 40 }, (_, place) => ({ column: `${place}`.padEnd(500, '.'), text: 'x' }))
  const wide = (index) => ({
    ...passages[0],
    index,
    text: `Row ${index}.`,
    table: { index: 0, rowCount: 32, rows: [{ index, label: 'Row', cells }] },
  })
  const claims = Array.from({ length: 32 }, (_, index) => ({
    text: `Row ${index}.`,
    quote: `Row ${index}.`,
    passage: { source: passages[0].source.id, index },
  }))
  const read = async (refs) => refs.map(({ index }) => wide(index))
  const { result } = await research({
    claims,
    roles: { librarian: { role: 'librarian', library: { ...library, read } } },
  })
  const approved = result.claims.filter(({ verdict }) => verdict === 'approved').map(({ text }) => text)
  expect(approved.length).toBeGreaterThan(10)
  expect(approved).toEqual(claims.slice(0, Math.min(approved.length, 31)).map(({ text }) => text))
})
