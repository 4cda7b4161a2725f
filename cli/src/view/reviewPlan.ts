import { createInterface } from 'node:readline'
import { plainLine, type Task } from '@scholar-swarm/sdk'
import type { Terminal } from './terminal.ts'

const maxTasks = 8
const help = 'Press Enter to auction these tasks, or type "drop N", "add QUESTION" or "edit N QUESTION".'

/** The plan after one instruction, or why the instruction cannot be followed. */
export function amend(tasks: readonly Task[], instruction: string): Task[] | string {
  const [understood, verb, number, question = ''] =
    /^(?:(drop|edit)\s+(\d+)|add\b)\s*(.*)$/is.exec(instruction.trim()) ?? []
  if (!understood) return help
  const at = Number(number) - 1
  if (verb && !tasks[at]) return `There is no task ${number}.`
  if (verb?.toLowerCase() === 'drop') return tasks.toSpliced(at, 1)
  if (question.length === 0 || question.length > 400) return 'Give the question of the task, in at most 400 characters.'
  const task = { aspect: question.slice(0, 120), question, queries: [question], claims: tasks[at]?.claims ?? 4 }
  if (verb) return tasks.with(at, task)
  return tasks.length < maxTasks ? [...tasks, task] : `A bounty has at most ${maxTasks} tasks.`
}

/** Shows the plan and takes instructions from stdin, until an empty line or its end. */
export async function reviewPlan(screen: Terminal, proposed: Task[], signal: AbortSignal): Promise<Task[]> {
  let tasks = proposed
  const show = () =>
    screen.say(
      [
        'The plan:',
        ...tasks.map(
          ({ aspect, question }, at) =>
            `  ${at + 1}. ${plainLine(aspect === question ? question : `${aspect}: ${question}`)}`,
        ),
        help,
      ].join('\n'),
    )
  screen.draw([])
  show()
  const lines = createInterface({ input: process.stdin, terminal: false, signal })
  for await (const line of lines) {
    if (line.trim() === '') break
    const amended = amend(tasks, line)
    if (typeof amended === 'string') screen.say(amended)
    else {
      tasks = amended
      show()
    }
  }
  lines.close()
  return tasks
}
