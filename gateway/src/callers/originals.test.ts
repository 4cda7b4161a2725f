import { expect, test } from 'vitest'
import { originalsOf } from './originals.ts'

const result = { claims: [{ id: 'c1', source: { id: 'pay.pdf' } }] }
const origins = [{ source: 'pay.pdf', path: '/nowhere/private/pay.pdf' }]

function show(record, docs, claim = 'c1') {
  const bounties = { record: () => ({ ...record, origins }), result: () => result }
  return originalsOf({ name: 'serve', bounties, docs })('0x1', claim, new AbortController().signal)
}

test("a bounty's files are looked at only for its poster, or if the operator offers them anyway", async () => {
  expect(await show({ gateway: 'serve' }, [])).toMatchObject({ cause: 'gone' })
  expect(await show({ sources: { library: { name: 'Pay' } } }, [])).toMatchObject({ cause: 'gone' })
  expect(await show({}, ['/nowhere/private'])).toMatchObject({ cause: 'gone' })
  for (const record of [{}, { gateway: 'mcp' }, { gateway: 'serve', caller: 'ada' }])
    await expect(show(record, ['/nowhere/priv'])).rejects.toMatchObject({ name: 'Gateway.NotPoster', status: 403 })
})

test('only what the report cites can be asked for', async () => {
  for (const claim of ['c2', 'c1.a'])
    await expect(show({ gateway: 'serve' }, [], claim)).rejects.toMatchObject({ status: 404 })
})
