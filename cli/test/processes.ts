import { execFileSync } from 'node:child_process'
import { expect, vi } from 'vitest'

function running() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .flatMap((line) => {
      const [, pid, parent, state, command] = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(line) ?? []
      return pid && !state.startsWith('Z') ? [{ pid: Number(pid), parent: Number(parent), command }] : []
    })
}

/** All the processes that descend from one. */
export function descendantsOf(pid, all = running()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)])
}

export async function expectGone(processes) {
  const left = () =>
    running().filter(({ pid, command }) => processes.some((known) => known.pid === pid && known.command === command))
  await vi.waitFor(() => expect(left()).toEqual([]), { timeout: 60_000, interval: 200 })
}
