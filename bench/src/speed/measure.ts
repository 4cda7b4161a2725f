import { fileURLToPath } from 'node:url'
import type { Swarm } from 'scholar-swarm'
import { processTree } from '../processes.ts'

export const storage =
  'Which ways of storing energy suit a grid with a high share of solar and wind, and what limits each?'

export const questions = [
  storage,
  'What are the environmental impacts of coal?',
  'How does net metering work, and who pays for it?',
  'Compare geothermal energy and hydroelectricity: cost, capacity, risks',
  'Why do lithium-ion batteries degrade?',
]

/** The files of roles that answer at once. */
export const instant = (...roles: string[]) =>
  roles.map((role) => fileURLToPath(new URL(`roles/${role}.ts`, import.meta.url)))

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAtMs = performance.now()
  await work()
  return performance.now() - startedAtMs
}

/** From the post until the bounty is settled and its bundle is written. One that ended with no report is no measurement. */
export async function answer(swarm: Swarm, question: string, words?: number) {
  const { result } = await (await swarm.post(question, { words })).finished
  if (result.report.sentences.length === 0) throw new Error(`"${question}" ended as ${result.status}.`)
  return result
}

/** The most resident memory that a process and its descendants held together, sampled until the work is done. */
export async function peakMbDuring(pid: () => number | undefined, work: Promise<unknown>): Promise<number> {
  let peakMb = 0
  const sample = () => {
    const tree = processTree(pid() ?? -1)
    peakMb = Math.max(
      peakMb,
      tree.reduce((sum, { residentMb }) => sum + residentMb, 0),
    )
  }
  const sampler = setInterval(sample, 500)
  await work.finally(() => clearInterval(sampler))
  sample()
  return peakMb
}
