import { expect, onTestFinished, test, vi } from 'vitest'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { encodeJson } from '../protocol/fields.ts'
import { memoryLibrary, plainRoles, testSwarm } from '../testing/index.ts'

const documents = { dams: 'Dams store water.\n\nDams make power.', weirs: 'Weirs raise rivers.' }
const claimOf = ({ source, index, text }) => ({ text, quote: text, passage: { source: source.id, index } })
const taskOf = (question) => ({ aspect: question, question, queries: [], claims: 1 })

/** Ada is hired first and Ben for the follow-up, and both need the same search. Cy never wins. */
async function bounty({ meddle, isPrivate } = {}) {
  const library = memoryLibrary(documents)
  const search = vi.spyOn(library, 'search')
  const seen = {}
  const notes = []
  let offers = 0
  const roles = {
    librarian: { role: 'librarian', library },
    planner: {
      role: 'planner',
      plan: async () => [taskOf('first')],
      followUp: async ({ tasks }) => (tasks.length === 1 ? [taskOf('second')] : []),
    },
    ada: {
      role: 'researcher',
      bid: () => (offers++ === 0 ? 1n : undefined),
      async research(_, { tools, memory }) {
        seen.ada = await tools.search('dams')
        memory.suggest([{ source: 'weirs', index: 0 }])
        return [claimOf(seen.ada[0])]
      },
    },
    ben: {
      role: 'researcher',
      bid: () => 2n,
      async research(_, { tools, memory }) {
        await tools.search('rivers')
        await vi.waitFor(() => expect(memory.leads()).toHaveLength(1), { timeout: 60_000, interval: 1 })
        await meddle?.(swarm, notes)
        Object.assign(seen, { ben: await tools.search('dams'), sources: memory.sources(), leads: memory.leads() })
        return [seen.ben[1], ...(await tools.read(memory.leads()))].map(claimOf)
      },
    },
    cy: { ...plainRoles.researcher },
  }
  const swarm = await testSwarm({ roles, documents, patienceMs: 100_000 })
  onTestFinished(swarm.stop)
  for (const name of ['ada', 'ben', 'cy']) {
    const { mesh } = swarm.node(name)
    const { request } = mesh
    mesh.request = (to, service, body, call) => {
      if (service === 'memory') notes.push({ from: name, to: to.id, frame: JSON.parse(Buffer.from(body)) })
      return request(to, service, body, call)
    }
  }
  const finished = await swarm.research('What do dams do?', { private: isPrivate })
  return { ...finished, swarm, seen, notes, queries: search.mock.calls.map(([query]) => query) }
}

test("a colleague's search is not made again, and what it found can be cited", async () => {
  const { result, bundle, swarm, seen, notes, queries } = await bounty({ isPrivate: true })
  expect(queries).toEqual(['dams', 'rivers'])
  expect(seen).toMatchObject({ ben: seen.ada, sources: ['weirs', 'dams'], leads: [{ source: 'weirs', index: 0 }] })
  expect(result.report.markdown).toMatch(/Dams store water.*Dams make power.*Weirs raise rivers/s)
  expect(result.report.markdown).not.toContain('Rejected')
  expect((await verifyBundle(bundle)).faults).toEqual([])

  const hired = ['ada', 'ben'].map((name) => swarm.node(name).mesh.self().id)
  expect(new Set(notes.map(({ to }) => to))).toEqual(new Set(hired))
  expect(JSON.stringify(notes)).not.toContain('store water')
})

test('an altered search, a note from the unhired and too many leads are refused', async () => {
  const refusals = []
  async function meddle(swarm, notes) {
    const { frame } = notes.find(({ from }) => from === 'ada')
    const { payload } = frame
    const altered = { searches: [{ ...payload.searches[0], hits: [{ source: 'weirs', index: 0, score: 9 }] }] }
    const flood = { leads: Array.from({ length: 65 }, (_, index) => ({ source: 'dams', index })) }
    for (const [name, change] of [
      ['ada', altered],
      ['cy', { leads: [] }],
      ['ada', flood],
    ]) {
      const body = encodeJson({ ...frame, payload: { ...payload, ...change } })
      const call = { signal: new AbortController().signal }
      const reply = await swarm.node(name).mesh.request(swarm.node('ben').mesh.self(), 'memory', body, call)
      refusals.push(JSON.parse(Buffer.from(reply)).refusal)
    }
  }
  const { seen } = await bounty({ meddle })
  expect(refusals).toEqual([/Only the/, /Only the/, /could not read/].map((words) => expect.stringMatching(words)))
  expect(seen).toMatchObject({ ben: seen.ada, leads: [{ source: 'weirs', index: 0 }] })
})
