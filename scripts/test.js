// What `npm test` runs: every check, or with paths, only those TypeScript tests.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { constants, getPriority, setPriority } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { node24 } from '../bin/packagedNode.js'

const root = fileURLToPath(new URL('..', import.meta.url))
const env = {
  ...process.env,
  PATH: [dirname(node24()), join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
}
const paths = process.argv.slice(2)

const checks = [
  ['biome', 'ci', '--error-on-warnings', '--colors=off'],
  ['tsc'],
  ['tsc', '--project', 'web'],
  ['node', 'scripts/types.js', '--check'],
  ['tsc', '--project', 'examples'],
  ['knip'],
  ['node', 'contracts/scripts/check.js'],
]

const options = { cwd: root, env, shell: process.platform === 'win32' }
const failed = []

const tests = once(spawn('vitest', ['run', ...paths], { ...options, stdio: 'inherit' }), 'exit')

// The other checks have no deadlines, so they take the time that the tests leave. They inherit this priority.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
const results = (paths.length > 0 ? [] : checks).map(([command, ...args]) => ({
  name: [command, ...args].join(' '),
  ...spawnSync(command, args, { ...options, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY }),
}))

const [testStatus] = await tests
if (testStatus !== 0) failed.push(['vitest', 'run', ...paths].join(' '))
for (const { name, status, stdout, stderr, error } of results) {
  console.log(`$ ${name}\n${error?.message ?? stdout + stderr}`)
  if (status !== 0) failed.push(name)
}
if (failed.length > 0) {
  console.error(`Failed: ${failed.join('; ')}`)
  process.exitCode = 1
}
