import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { sandbox } from './cli.ts'
import { energy, onEnergy, question } from './energy.ts'
import { descendantsOf, expectGone } from './processes.ts'

describe('bad input exits with 2, names its cause and its fix, and escrows nothing', () => {
  const box = sandbox({
    ...energy,
    'empty/.keep': '',
    'mine/report.md': 'My own notes.',
    'bad.jsonl': '{"id":1,"question":"Why?"}\n{"id":2}\n',
    'no-role.ts': 'export default 1',
  })
  afterAll(box.dispose)

  test.each([
    [['  ', ...onEnergy], /The question is empty.\nSay what you want to know/],
    [[question, '--docs', 'missing', '--engine', 'lexical'], /missing.*\n.+/],
    [[question, '--docs', 'empty', '--engine', 'lexical'], /empty.*\n.+/],
    [
      [question, ...onEnergy, '--budget', '0.01'],
      /0.01 pUSD cannot cover the fees.*\nRaise the budget to at least 0.16 pUSD/,
    ],
    [[question, ...onEnergy, '--budget', '1,5'], /not an amount of tokens.\nGive a number such as/],
    [[question, ...onEnergy, '--deadline', '400d'], /too near or too far.\nChoose from/],
    [[question, ...onEnergy, '--critics', '16'], /cannot have 16 critics.\nChoose from 1 to 15/],
    [[question, ...onEnergy, '--out', 'mine'], /already has a report.md.*\nName a new folder/],
    [[question, ...onEnergy, '--wrods', '9'], /Did you mean --words/],
    [['--batch', 'bad.jsonl', ...onEnergy], /Line 2 of bad.jsonl cannot be used: it has no "question"/],
    [[question, ...onEnergy, '--with', 'no-role.ts'], /no-role.ts is not a role[\s\S]*Export an object/],
  ])('%j', async (args, message) => {
    const { code, stdout, stderr } = await box.run(['research', ...args])
    expect([code, stdout]).toEqual([2, ''])
    expect(stderr).toMatch(message)
    expect(stderr).not.toMatch(/^\s+at /m)
  })

  test('nothing was posted', async () => {
    expect(await box.json(['bounties', 'list'])).toEqual({ bounties: [] })
  })
})

test('after Ctrl-C or kill -9 no process stays behind, and the home goes on with the bounty', async () => {
  const box = sandbox(energy)
  onTestFinished(box.dispose)
  const bounties = []
  for (const signal of ['SIGINT', 'SIGKILL']) {
    const command = box.start(['research', question, ...onEnergy, '--review-plan'], { input: null })
    const [, bounty] = await command.said(/Posted bounty (0x\w+)[\s\S]*The plan:/)
    const processes = descendantsOf(command.child.pid)
    expect(processes.length).toBeGreaterThanOrEqual(7)
    command.child.kill(signal)
    const { code, stderr } = await command.done
    if (signal === 'SIGINT') expect([code, stderr]).toEqual([130, expect.stringContaining(`bounties follow ${bounty}`)])
    await expectGone(processes)
    bounties.push(bounty)
  }

  expect((await box.json(['bounties', 'list'])).bounties).toMatchObject(
    Array(2).fill({ status: 'unfinished', escrowed: '50000000' }),
  )
  expect(await box.run(['bounties', 'refund', bounties[0]])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot be refunded before'),
  })
  const followed = await box.run(['bounties', 'follow', bounties[1], '--json'])
  expect(followed).toMatchObject({ code: 0, stderr: expect.not.stringContaining('cannot deliver') })
  const resumed = JSON.parse(followed.stdout)
  expect([resumed.status, resumed.settlement.transactions.length]).toEqual(['answered', 2])
  const { stopped, settlement } = await box.json(['bounties', 'stop', bounties[0]])
  expect([stopped, settlement.refund]).toEqual([true, '50000000'])
})

test('each role is killed outright in the middle of its work, and the bounty completes all the same', async () => {
  const helper = new URL('roles/crashing.ts', import.meta.url).href
  const crashes = {
    planner: ['plan', 'followUp'],
    researcher: ['research'],
    critic: ['review', 'reviewReport'],
    synthesizer: ['write'],
  }
  const files = Object.entries(crashes).map(([role, methods]) => [
    `${role}.ts`,
    `import { crashing } from '${helper}'\nexport default crashing(...${JSON.stringify([role, ...methods])})`,
  ])
  const box = sandbox({ ...energy, ...Object.fromEntries(files) })
  onTestFinished(box.dispose)

  const result = await box.json([
    'research',
    question,
    ...onEnergy,
    ...files.flatMap(([file]) => ['--with', file]),
    '--out',
    'out',
  ])
  expect(readdirSync(box.folder).filter((name) => name.startsWith('crashed-in-'))).toHaveLength(6)
  expect([result.status, result.settlement.transactions.length]).toEqual(['answered', 2])
  expect(existsSync(join(box.folder, 'out/report.html'))).toBe(true)
  expect((await box.run(['verify', 'out'])).code).toBe(0)
})
