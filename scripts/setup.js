// Installs the workspace, Node 24 included, unless it already matches the lockfile. Runs on Node 20.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'

const root = new URL('..', import.meta.url)
const stamp = new URL('node_modules/.installed', root)
const wanted = createHash('sha256')
  .update(readFileSync(new URL('pnpm-lock.yaml', root)))
  .digest('hex')

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'))
  console.error('Installing dependencies. This happens once.')
  const { status } = spawnSync(`npx --yes ${packageManager} install --frozen-lockfile --loglevel=warn`, {
    cwd: root,
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
    env: { ...process.env, CI: 'true', npm_config_loglevel: 'error' },
  })
  if (status !== 0) {
    console.error('The install failed. Check that the npm registry can be reached, then run the command again.')
    process.exit(1)
  }
  writeFileSync(stamp, wanted)
}
