// Kills each process of a real swarm outright in each phase of a bounty, and counts the bounties that still complete.
import { join } from 'node:path'
import { resultSchema } from '@scholar-swarm/sdk'
import { runCli } from '../cli.ts'
import { processTree } from '../processes.ts'
import type { Suite } from '../suite.ts'

/** The line of progress with which each phase begins. */
const phases = {
  planning: /^Posted bounty/,
  bidding: /^Task 1: (?!awarded|researcher)/,
  research: /^Task \d+: awarded/,
  review: /^Task \d+: .* handed in/,
  writing: /^Report: awarded/,
  settling: /^Report: .* handed in/,
}
const victims = ['planner', 'researcher-breadth', 'researcher-depth', 'critic-1', 'synthesizer', 'anvil', 'poster']

export const run: Suite = async ({ data, scratch, report }) => {
  const home = join(scratch, 'home')
  const command = [
    'research',
    'Compare coal and natural gas: emissions, cost',
    '--docs',
    join(data, 'library/articles'),
    '--engine',
    'lexical',
    '--json',
  ]

  async function survives(victim: string, phase: RegExp): Promise<boolean> {
    let root = 0
    let target: number | undefined
    let bounty = ''
    let killed = false
    const onStderr = (line: string) => {
      if (line.startsWith('Started a swarm')) {
        const isVictim = ({ command: name }: { command: string }) =>
          name.endsWith(` ${victim}`) || name.split(' ')[0]?.endsWith(`/${victim}`)
        target = victim === 'poster' ? root : processTree(root).find(isVictim)?.pid
      }
      bounty ||= /^Posted bounty (0x\w+)/.exec(line)?.[1] ?? ''
      if (target && !killed && phase.test(line)) killed = process.kill(target, 'SIGKILL')
    }
    const onSpawn = (pid: number) => {
      root = pid
    }
    const [output = ''] = await runCli(command, { home, onSpawn, onStderr }).catch((error) => {
      if (victim !== 'poster') throw error
      return runCli(['bounties', 'follow', bounty, '--json'], { home })
    })
    const { status, settlement } = resultSchema.parse(JSON.parse(output))
    const paid = settlement.payouts.reduce((sum, { amount }) => sum + BigInt(amount), BigInt(settlement.refund))
    return killed && status === 'answered' && `${paid}` === settlement.budget
  }

  for (const victim of victims) {
    const failed: string[] = []
    for (const [name, phase] of Object.entries(phases)) {
      if (!(await survives(victim, phase).catch((error) => console.error(error)))) failed.push(name)
    }
    const total = Object.keys(phases).length
    report(
      `kill -9 of the ${victim}: phases after which the bounty is answered`,
      `${total - failed.length} of ${total}${failed.map((name) => `, not ${name}`).join('')}`,
    )
  }
}
