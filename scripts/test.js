// What `npm test` runs: every check, or with paths, only those TypeScript tests.
import { spawnSync } from 'node:child_process'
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
  ['vitest', 'run'],
]

const failed = (paths.length > 0 ? [['vitest', 'run', ...paths]] : checks).filter(([command, ...args]) => {
  console.log(`\n$ ${[command, ...args].join(' ')}`)
  return (
    spawnSync(command, args, { cwd: root, env, stdio: 'inherit', shell: process.platform === 'win32' }).status !== 0
  )
})
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.map((check) => check.join(' ')).join('; ')}`)
  process.exit(1)
}
