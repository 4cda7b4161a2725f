// The commands for someone who writes a role.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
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
  const missing = files.find((file) => !existsSync(file))
  if (missing)
    throw new InputError(`There is no file ${missing}.`, { fix: 'Name a test, or none to run all below this folder.' })
  const hooks = new URL('../../../bin/hooks.js', import.meta.url).href
  const [code] = await once(
    spawn(process.execPath, ['--import', hooks, '--test', ...files.map((file) => file.replace(/^-/, './-'))], {
      stdio: 'inherit',
      signal,
    }),
    'exit',
  )
  if (code !== 0) process.exitCode = 1
}
