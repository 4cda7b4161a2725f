import { existsSync, writeFileSync } from 'node:fs'
import { critic, planner, researcher, synthesizer } from '@scholar-swarm/agents'

/** A built-in role whose process is killed outright, in the middle of the first call of each of these functions. */
export function crashing(name, ...methods) {
  const role = { critic, planner, researcher, synthesizer }[name]({ strategy: 'depth' })
  const dying =
    (method) =>
    async (...args) => {
      const output = await role[method](...args)
      if (existsSync(`crashed-in-${method}`)) return output
      writeFileSync(`crashed-in-${method}`, '')
      process.kill(process.pid, 'SIGKILL')
    }
  return {
    ...role,
    ...(role.bid && { bid: () => 1000n }),
    ...Object.fromEntries(methods.map((method) => [method, dying(method)])),
  }
}
