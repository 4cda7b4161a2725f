// What `npm start` runs: the set-up, and then the command line.
import { readFileSync } from 'node:fs'
import './setup.js'

/** The ids of npm and of the shells between it and this process, as far as the platform shows them. */
function lineage(pid = process.ppid, depth = 0) {
  try {
    const [, name, parent] = /\((.*)\) \S (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))
    return name.startsWith('npm') || depth === 2 ? `${pid}` : `${pid} ${lineage(parent, depth + 1)}`
  } catch {
    return `${pid}`
  }
}

// npm cannot pass on a SIGKILL, and its shell passes on nothing. A change of parent is the only sign.
const startedBy = lineage()
setInterval(() => lineage() !== startedBy && process.kill(process.pid, 'SIGTERM'), 250).unref()

// npm runs scripts in the package's folder. Paths in the arguments are relative to where the user is.
process.chdir(process.env.INIT_CWD ?? '.')
await import('../bin/scholar-swarm.js')
