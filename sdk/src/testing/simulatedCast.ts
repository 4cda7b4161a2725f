// Who takes part in a simulation, and how each misbehaves.
import type { Researcher } from '../roles/roles.ts'
import type { Chance } from './chance.ts'
import { plainRoles } from './plainRoles.ts'
import type { Tamper, TestSwarmOptions } from './testSwarm.ts'

export const documents = {
  'dams.txt': 'Dams hold water behind a wall.\n\nDams need a valley and a river.',
  'cells.txt': 'Cells hold charge in chemicals.\n\nCells wear out with each cycle.',
}
export const invention = 'This sentence is in no source.'

/** A critic that calls the planner gone as soon as there is a verdict to take back, and gives notice. It pays nobody. */
export const usurp: Tamper = (turn, honest) => {
  payNobody(turn, honest)
  if (!turn.docket.first('ballot')) return
  turn.need('exit', 'usurped', {}, turn.docket.deadlineMs)
  if (!turn.docket.first('vacancy', (_, from) => from === turn.self.address)) turn.say({ type: 'vacancy' })
}

/** A node that hands in nobody's receipts, and tells of no notice. */
export const payNobody: Tamper = (turn, honest) => {
  honest(turn)
  const { effects } = turn
  if (!turn.reached(turn.docket.deadlineMs)) effects.jobs = effects.jobs.filter(({ type }) => type !== 'claim')
  effects.statements = effects.statements.filter(({ body }) => body.type !== 'exit')
}

export function castOf({ random, pick, sleep }: Chance) {
  const honest = (percent: bigint, mostMs = 5000): Researcher => ({
    role: 'researcher',
    bid: ({ priceCap, load }) => (priceCap * (percent + 10n * BigInt(Math.min(load, 3)))) / 100n,
    research: (...args) => sleep(mostMs).then(() => plainRoles.researcher.research(...args)),
  })
  const inventing: Researcher = {
    ...honest(10n),
    research: async (...args) =>
      (await plainRoles.researcher.research(...args)).map((claim) => ({ ...claim, text: invention, quote: invention })),
  }
  const stalling: Researcher = { ...honest(10n), research: () => new Promise(() => {}) }
  const answering = (value?: boolean) => () => sleep(2000).then(() => ({ value, claims: ['c1'], reason: '' }))
  // A planner that thinks for minutes outlasts a notice, and the critics' patience with one that is dead.
  const thoughtMs = pick(0, 0, 0, 400_000)
  const second = pick(honest(55n), honest(45n, 140_000), inventing, stalling)
  const roles: NonNullable<TestSwarmOptions['roles']> = {
    planner: { ...plainRoles.planner, followUp: () => sleep(thoughtMs).then(() => []) },
    synthesizer: plainRoles.synthesizer,
    first: honest(50n),
    second,
  }
  const seats = pick([1], [1], [1], [1, 2, 3])
  const hasUsurper = random() < (seats.length > 1 ? 0.3 : 0.1)
  for (const seat of seats) {
    const tamper = hasUsurper && seat === 1 ? usurp : undefined
    roles[`critic-${seat}`] = { ...plainRoles.critic, answer: answering(pick(true, true, false, undefined)), tamper }
  }
  if (random() < 0.2) roles.keeper = { role: 'keeper' }
  return { roles, hasUsurper, cheat: second === inventing || second === stalling ? 'second' : undefined }
}
