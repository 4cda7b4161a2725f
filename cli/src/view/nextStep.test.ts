import { expect, test } from 'vitest'
import { nextStep } from './nextStep.ts'

test.each([
  ['unanswered', 'lexical', expect.stringContaining('--engine local')],
  ['partial', 'local', expect.stringContaining('--model')],
  ['unanswered', 'llm', undefined],
  ['answered', 'lexical', undefined],
  ['expired', 'lexical', undefined],
])('after a bounty that is %s with the %s engine', (status, engine, advice) => {
  expect(nextStep({ status, agents: [{ role: 'researcher', engine }] })).toEqual(advice)
})
