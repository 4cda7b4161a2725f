import { execFileSync } from 'node:child_process'

type Process = { pid: number; parent: number; residentMb: number; command: string }

function running(): Process[] {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
  return [...listing.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+(.*)$/gm)].map(
    ([, pid, parent, kilobytes, command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      residentMb: Number(kilobytes) / 1024,
      command,
    }),
  )
}

/** A process and all that descend from it. */
export function processTree(pid: number, all = running()): Process[] {
  return [
    ...all.filter((entry) => entry.pid === pid),
    ...all.filter(({ parent }) => parent === pid).flatMap((child) => processTree(child.pid, all)),
  ]
}
