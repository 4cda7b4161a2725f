import { expect, test, vi } from 'vitest'
import { systemClock } from '../ports/clock.ts'
import { BudgetSpentError, ToolRefusalError } from '../ports/mesh.ts'
import { ReadingDesk } from './readingDesk.ts'

function searchAs(address, error) {
  const log = { warn: vi.fn() }
  const host = { self: { address }, clock: systemClock, log, roster: { get: () => ({ peer: {} }) } }
  const docket = { terms: { planner: 'planner' }, posting: { body: { librarians: ['librarian'] } } }
  const job = { signal: new AbortController().signal, domains: { allow: [], block: [] }, dueAtMs: Date.now() + 1e6 }
  return { log, hits: new ReadingDesk(host, { call: () => Promise.reject(error) }, docket, job).search('dams') }
}

const demand = new ToolRefusalError({ x402Version: 2 })

test.each([
  ['researcher', new BudgetSpentError()],
  ['planner', demand],
])('a %s that cannot pay for a search goes on without it, and its operator is told', async (role, error) => {
  const { hits, log } = searchAs(role, error)
  expect(await hits).toEqual([])
  expect(log.warn).toHaveBeenCalledWith(expect.objectContaining({ err: error }), 'left a search out')
})

test('a researcher that buys nothing does not take a demand for payment as "nothing found"', async () => {
  await expect(searchAs('researcher', demand).hits).rejects.toThrow('must be paid for')
})
