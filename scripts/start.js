// What `npm start` runs: the set-up, and then the command line.
import { readFileSync } from 'node:fs'
import './setup.js'

/** The ids of the shell that npm started and of npm itself, as far as the platform shows them. */
function lineage() {
  try {
    return `${process.ppid} ${/\(\w*sh\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, 'utf8'))?.[1]}`
  } catch {
    return `${process.ppid}`
  }
}

// npm cannot pass on a SIGKILL, and its shell passes on nothing. A change of parent is the only sign.
const startedBy = lineage()
setInterval(() => lineage() !== startedBy && process.kill(process.pid, 'SIGTERM'), 250).unref()

// npm runs scripts in the package's folder. Paths in the arguments are relative to where the user is.
process.chdir(process.env.INIT_CWD ?? '.')
await import('../bin/scholar-swarm.js')
