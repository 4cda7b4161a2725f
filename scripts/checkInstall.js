// Installs the package as a user would, outside the checkout and on the Node that runs this script, and uses it.
// It installs what is committed. It needs the npm registry, so it is not part of `npm test`.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath, pathToFileURL } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'scholar-swarm-install-'))
const env = {
  ...process.env,
  SCHOLAR_SWARM_HOME: join(scratch, 'home'),
  npm_config_loglevel: 'error',
  npm_config_prefer_offline: 'true',
}
const run = (command, args, cwd = scratch) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
const question = 'What limits pumped hydro?'

async function checkCommand(name, source) {
  const prefix = join(scratch, name)
  run('npm', ['install', '--global', '--prefix', prefix, source])
  const command = join(prefix, 'bin/scholar-swarm')
  assert.equal(
    JSON.parse(run(command, ['research', question, '--docs', 'docs', '--engine', 'lexical', '--json'])).status,
    'answered',
  )

  run(command, ['new', 'critic', `${name}-critic.ts`])
  run(command, ['test', `${name}-critic.test.ts`])

  const server = spawn(command, ['serve', '--port', '0', '--engine', 'lexical'], {
    cwd: scratch,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(server, 'exit')
  try {
    let link
    for await (const line of createInterface({ input: server.stdout })) {
      link = /http:\/\/\S+/.exec(line)?.[0]
      if (link) break
    }
    assert.ok(link, '`serve` printed no link')
    const script = /<script[^>]+src="([^"]+)"/.exec(await (await fetch(link)).text())?.[1]
    assert.ok(script && (await fetch(new URL(script, link))).ok, '`serve` does not serve the app')
  } finally {
    server.kill('SIGTERM')
    await exited
  }
  console.log(`Installed from the ${name}: research, new, test and serve work.`)
}

function checkLibrary(tarball) {
  const project = join(scratch, 'project')
  mkdirSync(project)
  writeFileSync(join(project, 'package.json'), '{"type": "module"}')
  writeFileSync(
    join(project, 'main.ts'),
    `import { openSwarm, type Result } from 'scholar-swarm'
import { runBounty } from 'scholar-swarm/testing'
const swarm = await openSwarm({ docs: ['../docs'], engine: 'lexical' })
const result: Result = (await (await swarm.post('${question}')).finished).result
await swarm.close()
// @ts-expect-error The types are real ones.
result.noSuchField
console.log(result.status, (await runBounty({ question: 'dams', documents: { a: 'Dams hold water.' } })).result.status)
`,
  )
  run('npm', ['install', tarball], project)
  run(
    process.execPath,
    [
      join(root, 'node_modules/typescript/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      'main.ts',
    ],
    project,
  )
  assert.equal(run(process.execPath, ['main.js'], project).trim(), 'answered answered')
  console.log('Installed in a project: the SDK and the testing kit work, with types.')
}

try {
  console.log(`Installing with Node ${process.versions.node}.`)
  mkdirSync(join(scratch, 'docs'))
  writeFileSync(
    join(scratch, 'docs/Pumped hydro.txt'),
    'Pumped hydro is limited by the need for two reservoirs at different heights.',
  )
  run('git', ['clone', '--quiet', root, 'clone'])
  const tarball = join(
    scratch,
    run('npm', ['pack', '--pack-destination', scratch], join(scratch, 'clone')).trim().split('\n').at(-1),
  )
  await checkCommand('tarball', tarball)
  await checkCommand('repository', `git+${pathToFileURL(join(scratch, 'clone'))}`)
  checkLibrary(tarball)
} finally {
  // Three installs are very many files, and this deletes several at a time.
  await rm(scratch, { recursive: true, force: true })
}
