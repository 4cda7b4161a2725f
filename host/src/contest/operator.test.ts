import { expect, test } from 'vitest'
import { judgeOf } from './operator.ts'

const judgeWith = (playMoney, models, settings = { judgesContests: true }) =>
  judgeOf({ member: { playMoney }, settings, models })

test('with real money, a judge that only matches words takes no seat, and abstains in one that it has', async () => {
  const { judge, refusal } = await judgeWith(false, {})
  expect(refusal).toMatch('only matches words')
  expect(await judge.assess({ text: 'Ice keeps the vaccines cold.' })).toMatchObject({ vote: 'abstain' })
})

test('it sits with a model or for play money, and for real money only by choice', async () => {
  expect((await judgeWith(false, { checker: {} })).refusal).toBeUndefined()
  expect((await judgeWith(true, {}, {})).refusal).toBeUndefined()
  expect((await judgeWith(false, { checker: {} }, {})).refusal).toBe('It does not judge contests.')
})
