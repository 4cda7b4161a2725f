// Checks the Solidity: its format, its tests, the gas snapshot, and that the shipped ABIs and bytecode are fresh.
// With --write, it brings format, snapshot and artifacts up to date instead.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

const write = process.argv.includes('--write')

const steps = [
  ['forge.js', 'fmt', ...(write ? [] : ['--check'])],
  ['forge.js', 'test', `--gas-snapshot-check=${!write}`, `--gas-snapshot-emit=${write}`],
  ['artifacts.js', ...(write ? [] : ['--check'])],
]

for (const [script, ...args] of steps) {
  const path = fileURLToPath(new URL(script, import.meta.url))
  const { status, stdout } = spawnSync(process.execPath, [path, ...args], { stdio: ['ignore', 'pipe', 'inherit'] })
  if (status !== 0) {
    console.error(`${stdout}\nFailed: ${script} ${args.join(' ')}`)
    console.error('If format, gas or bytecode changed on purpose, run: node contracts/scripts/check.js --write')
    process.exit(1)
  }
  const summary = /^Ran \d+ test suites.*/m.exec(stdout)
  if (summary) console.log(summary[0])
}
