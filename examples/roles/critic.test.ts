import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Researcher } from 'scholar-swarm'
import { runBounty } from 'scholar-swarm/testing'
import mine from './critic.ts'

const quote = 'The dam is 120 metres high.'
const passage = { source: 'dam.txt', index: 0 }
const height = { name: 'height', figure: { value: '120', unit: 'metres', measure: 'high' }, quote, passage }
const calculation = { expression: 'height / 2', operands: [height], result: { value: '60', unit: 'metres' } }
const careless: Researcher = {
  role: 'researcher',
  bid: () => 1000n,
  research: async () => [
    { text: quote, quote, passage },
    { text: 'Half of the dam is 60 metres high.', quote, passage, calculation },
    { text: 'The dam is 210 metres high.', quote, passage },
  ],
}

test('it passes a true claim and a calculation, and catches a changed number', async () => {
  const { result, earned, warnings } = await runBounty({
    question: 'How high is the dam?',
    roles: { mine, careless },
    documents: { 'dam.txt': quote },
  })
  assert.deepEqual(warnings, [])
  assert.deepEqual(
    result.claims.map(({ verdict }) => verdict),
    ['approved', 'approved', 'rejected'],
  )
  assert.ok(earned.mine)
})

test('it picks the one option that the evidence names, and otherwise abstains', async () => {
  const ask = async (...options: string[]) => {
    const { result } = await runBounty({
      question: 'What is the dam made of?',
      format: { type: 'choice', options },
      roles: { mine },
      documents: { 'dam.txt': 'The dam is made of concrete.' },
    })
    return [result.ask?.status, result.ask?.display]
  }
  assert.deepEqual(await ask('earth', 'concrete'), ['attested', 'concrete'])
  assert.deepEqual(await ask('earth', 'timber'), ['unanswered', null])
})
