// The package as a program meets it: `openSwarm` from plain JavaScript, and the types from outside the checkout.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { InputError, openSwarm } from '../../bin/index.js'
import { sandbox } from './cli.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))

function open(files = {}) {
  const box = sandbox(files)
  onTestFinished(box.dispose)
  return box
}

test('a program researches a library as it stands, and no option is passed over', async () => {
  const tunnel = (year) => ({ 'kept/tunnel.md': `The Wexmoor tunnel opened in ${year}.` })
  const box = open({ ...tunnel(1871), 'kept/empty.pdf': '' })
  await box.run(['libraries', 'add', 'Tunnels', 'kept'])
  const options = { home: box.home, engine: 'lexical', library: 'tunnels' }
  for (const [slip, problem] of [
    [{ libary: 'tunnels' }, 'Unrecognized key: "libary"'],
    [{ docs: 'kept' }, /docs: .*expected array/],
    [{ with: [{ role: 'critic' }] }, 'with.0: expected the path of a file'],
    [{ library: 'Bridges' }, /Bridges/],
    [{ docs: [join(box.folder, 'kept')] }, 'a library or files'],
  ]) {
    const opening = openSwarm({ ...options, ...slip })
    await expect(opening).rejects.toThrow(problem)
    await expect(opening).rejects.toBeInstanceOf(InputError)
  }

  const swarm = await openSwarm(options)
  onTestFinished(swarm.close)
  expect(swarm.unread).toMatchObject([{ subject: 'empty.pdf' }])
  const question = 'When did the Wexmoor tunnel open?'
  await expect(swarm.post(question, { maxCost: 1 })).rejects.toMatchObject({
    message: 'post: Unrecognized key: "maxCost"',
    fix: expect.stringContaining('maxCostUsd'),
  })
  await expect(swarm.post({ question })).rejects.toThrow('question as a text')
  await expect(swarm.ask(question, { format: 'bool' })).rejects.toThrow("such as { type: 'bool' }")

  const first = await swarm.post(question, { budget: 20 })
  expect((await first.finished).result.report.markdown).toContain('1871')
  box.write(tunnel(1873))
  await box.run(['libraries', 'add', 'Tunnels', 'kept'])
  const { result } = await (await swarm.post(question, { after: first.id })).finished
  expect(new Set(result.report.markdown.match(/\b187\d\b/g))).toEqual(new Set(['1873']))
})

test("the examples pass their own tsconfig.json in a user's project, with the stricter options of `tsc --init`", () => {
  const box = open({
    'package.json': '{"type": "module"}',
    'optional.ts': `import { type Critic, defineKind, z } from 'scholar-swarm'
      const schema = z.object({ amount: z.number().optional() })
      const check = () => ({ vote: 'yes', reason: '' }) as const
      export const kinds: Critic['kinds'] = [defineKind({ name: 'a', restsOn: 'source', schema, says: () => '', check })]`,
  })
  const modules = join(box.folder, 'node_modules')
  cpSync(join(root, 'examples'), box.folder, { recursive: true })
  for (const path of ['package.json', 'types'])
    cpSync(join(root, path), join(modules, 'scholar-swarm', path), { recursive: true })
  mkdirSync(join(modules, '@types'))
  for (const name of ['zod', '@types/node'])
    symlinkSync(realpathSync(join(root, 'node_modules', name)), join(modules, name), 'junction')
  const tsc = [join(root, 'node_modules/typescript/bin/tsc'), '--declaration', '--exactOptionalPropertyTypes']
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: box.folder, encoding: 'utf8' })
  expect([stdout, status]).toEqual(['', 0])
})
