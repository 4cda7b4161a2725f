import { expect, test } from 'vitest'
import { amend } from './reviewPlan.ts'

const plan = ['Dams', 'Cells'].map((aspect) => ({ aspect, question: `${aspect}?`, queries: [], claims: 2 }))
const questionsAfter = (instruction) => amend(plan, instruction).map(({ question }) => question)

test('a task can be dropped, added or reworded', () => {
  expect(questionsAfter('drop 1')).toEqual(['Cells?'])
  expect(questionsAfter(' Add What do flywheels cost? ')).toEqual(['Dams?', 'Cells?', 'What do flywheels cost?'])
  expect(questionsAfter('edit 2 How long do cells last?')).toEqual(['Dams?', 'How long do cells last?'])
})

test('an instruction that cannot be followed says why', () => {
  expect(amend(plan, 'drop 3')).toBe('There is no task 3.')
  expect(amend(plan, 'add')).toMatch(/Give the question/)
  expect(amend(plan, 'address this')).toMatch(/Press Enter/)
})
