import { expect, test } from 'vitest'
import { passages, research } from '../../test/accounts.ts'
import { plainRoles } from '../testing/plainRoles.ts'

const [passage] = passages

test.each([
  ['search', ['sales', { source: passage.source }], 'options.source'],
  ['read', [{ source: passage.source.id, index: 0 }], 'refs'],
  ['read', [[passage]], 'refs[0].source'],
  ['sources', [], 'question'],
  ['outline', [passage.source], 'source'],
  ['section', [passage], 'ref.source'],
  ['rows', [{ source: passage.source.id, table: 0, take: 'count' }], 'query.where'],
])("a role's slip in tools.%s is named, and not taken for a librarian that is down", async (tool, args, place) => {
  const researcher = { ...plainRoles.researcher, research: (_, { tools }) => tools[tool](...args) }
  const { swarm } = await research({ roles: { researcher } })
  expect(swarm.warnings[0]).toContain(`A call does not fit tools.${tool}(`)
  expect(swarm.warnings[0]).toContain(`at ${place}`)
})
