#!/usr/bin/env node
// Runs on Node 20 or later. The program needs Node 24, and an older Node hands over to the one that is installed with it.
import { spawn } from 'node:child_process'
import { node24 } from './packagedNode.js'

if (node24() === process.execPath) {
  const { runProgram } = await import('./program.js')
  await runProgram()
} else {
  // The channel closes if this process is killed outright, which tells the program to stop too.
  const child = spawn(node24(), process.argv.slice(1), { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal))
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code)
    process.removeAllListeners(signal)
    process.kill(process.pid, signal)
  })
}
