// The commands for someone who writes a role.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { run } from 'node:test'
import { spec } from 'node:test/reporters'
import { InputError } from '@scholar-swarm/sdk'

export function scaffold(role: string, file = `${role}.ts`): void {
  if (!/^[\w.-]+\.ts$/.test(basename(file))) {
    throw new InputError(`${file} is not a name for a role's file.`, {
      fix: 'Use letters, digits and dashes, and end it with .ts.',
    })
  }
  const template = (name: string) => readFileSync(new URL(`../../../examples/roles/${name}`, import.meta.url), 'utf8')
  const testFile = file.replace(/\.ts$/, '.test.ts')
  const taken = [file, testFile].find((path) => existsSync(path))
  if (taken)
    throw new InputError(`${taken} exists already.`, { fix: `Name another file: scholar-swarm new ${role} mine.ts` })

  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, template(`${role}.ts`))
  writeFileSync(testFile, template(`${role}.test.ts`).replace(`./${role}.ts`, `./${basename(file)}`))
  console.log(`Wrote ${file} and ${testFile}.
  Test it:         scholar-swarm test ${testFile}
  Let it compete:  scholar-swarm research "QUESTION" ${role === 'librarian' ? '' : '--docs FOLDER '}--with ${file}
  Run it for pay:  scholar-swarm node --role ${file.includes('/') ? file : `./${file}`}`)
}

export async function test(files: string[], signal: AbortSignal): Promise<void> {
  const missing = files.find((file) => !existsSync(file) || statSync(file).isDirectory())
  if (missing)
    throw new InputError(`There is no file ${missing}.`, {
      fix: 'Name the file of a test, or nothing to run all below this folder.',
    })
  const hooks = new URL('../../../bin/hooks.js', import.meta.url).href
  // A whole path is never taken for an option.
  const named = files.length > 0 ? files.map((file) => resolve(file)) : undefined
  const events = run({ files: named, execArgv: ['--import', hooks], concurrency: true, signal })
  let found = 0
  let passed = false
  // The whole run's summary counts a file without tests as one test that passed, so only the files' own are counted.
  events.on('test:summary', ({ file, counts, success }) => {
    if (file) found += counts.tests
    else passed = success
  })
  await pipeline(events, new spec(), process.stdout, { end: false, signal })
  if (!passed) process.exitCode = 1
  else if (found === 0) {
    throw new InputError(`No test was found in ${files.join(', ') || 'this folder'}.`, {
      fix: 'Name a file of tests, such as critic.test.ts. scholar-swarm new writes one beside each role.',
    })
  }
}
