import { describe, expect, test } from 'vitest'
import { contextOf } from '../../test/research.ts'
import { researcher } from './researcher.ts'

const silting = 'Dams silt up because rivers drop their sand in still water.'
const flushing = 'Flushing through low gates slows the rate at which dams silt up.'
const documents = { Reservoirs: [`${silting} ${flushing}`, 'Anglers like reservoirs for their trout.'] }
const question = 'Why do dams silt up?'
const task = { aspect: 'Causes', question, queries: ['dams silt'], claims: 3 }

const research = (strategy, context, more = {}) =>
  researcher({ strategy }).research({ task, known: [], rejections: [], ...more }, context)
const texts = (claims) => claims.map(({ text }) => text)

describe.each(['breadth', 'depth'])('%s', (strategy) => {
  test('hands in what answers the task, best first', async () => {
    expect(texts(await research(strategy, contextOf(question, documents)))).toEqual([silting, flushing])
  })

  test('leaves out what is known or was rejected', async () => {
    const context = contextOf(question, documents)
    const [passage] = await context.tools.read([{ source: 'Reservoirs', index: 0 }])
    const known = [{ id: 'c1', task, text: silting, quote: silting, passage }]
    expect(texts(await research(strategy, context, { known }))).toEqual([flushing])
    expect(texts(await research(strategy, context, { rejections: [{ text: flushing, reason: 'No.' }] }))).toEqual([
      silting,
    ])
  })

  test('never bids above the cap or nothing, and passes when swamped', () => {
    const { bid } = researcher({ strategy })
    expect(bid({ claims: 32, priceCap: 1000n, load: 63 })).toBeLessThanOrEqual(1000n)
    expect(bid({ claims: 1, priceCap: 1n, load: 0 })).toBe(1n)
    expect(bid({ claims: 1, priceCap: 1000n, load: 64 })).toBeUndefined()
  })

  test('bids by the cost of the work whatever the cap, and never below it', () => {
    const bid = (priceCap) => researcher({ strategy }).bid({ claims: 4, cost: 1000n, priceCap, load: 0 })
    expect(bid(10n ** 9n)).toBe(bid(5000n))
    expect([bid(5000n) > 1000n, bid(1000n), bid(999n)]).toEqual([true, 1000n, undefined])
  })
})

test('only the depth strategy goes on to search within a source', async () => {
  const within = async (strategy) => {
    const context = contextOf(question, documents)
    await research(strategy, context)
    return context.tools.calls.some(({ source }) => source)
  }
  expect([await within('breadth'), await within('depth')]).toEqual([false, true])
})

test.each([2, 4, 8])('each strategy undercuts the other by over a tenth at some load, for %i claims', (claims) => {
  const price = (strategy, load) => Number(researcher({ strategy }).bid({ claims, priceCap: 1_000_000n, load }))
  expect(price('depth', 0) * 1.1).toBeLessThan(price('breadth', 0))
  expect(price('breadth', 1) * 1.1).toBeLessThan(price('depth', 1))
})

test('follows the ranking model where words cannot tell', async () => {
  const ranker = { id: 'r', rank: async (_, all) => all.map((text) => (text.includes('Flushing') ? 0.9999 : 0.01)) }
  expect(texts(await research('breadth', contextOf(question, documents, { models: { ranker } })))[0]).toBe(flushing)
})
