import { appendFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { countWords, findQuote, resultSchema } from '@scholar-swarm/sdk'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { sandbox } from './cli.ts'
import { energy, onEnergy, question } from './energy.ts'
import { descendantsOf, expectGone } from './processes.ts'

const call = { signal: new AbortController().signal }
const total = (payouts) => payouts.reduce((sum, { amount }) => sum + BigInt(amount), 0n)

async function onChain(box, read) {
  const chain = await joinLocalChain(join(box.home, 'embedded/chain'))
  const ledger = viemLedger(chain)
  try {
    return await read(ledger, chain.deployment.token)
  } finally {
    ledger.close()
    await chain.leave()
  }
}

describe('a bounty across real processes', () => {
  const box = sandbox(energy)
  let first
  let stderr
  let processes
  afterAll(box.dispose)

  beforeAll(async () => {
    // Reviewing the plan holds the bounty still while its processes are counted.
    const command = box.start(
      ['research', question, ...onEnergy, '--review-plan', '--out', 'out', '--words', '120', '--json'],
      { input: null },
    )
    await command.said(/The plan:/)
    processes = descendantsOf(command.child.pid)
    command.child.stdin.end('\n')
    const done = await command.done
    expect(done.code, done.stderr).toBe(0)
    first = resultSchema.parse(JSON.parse(done.stdout))
    stderr = done.stderr
  })

  test('five agents, each with its own process, wallet and peer id, and none is left behind', async () => {
    expect(first.agents.map(({ role }) => role)).toEqual([
      'planner',
      'researcher',
      'researcher',
      'critic',
      'synthesizer',
    ])
    for (const field of ['address', 'peer']) expect(new Set(first.agents.map((agent) => agent[field])).size).toBe(5)
    expect(processes.filter(({ command }) => command.includes('role.process'))).toHaveLength(5)
    expect(processes.some(({ command }) => command.includes('anvil'))).toBe(true)
    await expectGone(processes)
  })

  test('every sentence cites an approved claim whose quote is in the file that it names', () => {
    expect(first.status).toBe('answered')
    expect(first.report.sentences.reduce((sum, { text }) => sum + countWords(text), 0)).toBeLessThanOrEqual(120)
    const cited = first.report.sentences
      .flatMap(({ claims }) => claims)
      .map((id) => first.claims.find((claim) => claim.id === id))
    expect(new Set(cited.map(({ source }) => source.id))).toEqual(new Set(['pumped hydro.md', 'batteries.txt', 'h2']))
    for (const { verdict, quote, source } of cited) {
      expect(verdict).toBe('approved')
      expect(findQuote(quote, energy[`docs/${source.id}`] ?? energy['docs/notes.jsonl'])).toBeDefined()
    }
    expect(stderr).toMatch(/Task 1: awarded to researcher-\w+ \(bids: /)
    for (const { task, aspect } of first.tasks) expect(stderr).toContain(`Task ${task}: ${aspect}\n`)
    expect(stderr).not.toMatch(/Warning/)
  })

  test('two transactions pay all five, and the balances on the chain add up to the budget', async () => {
    const { payouts, refund, budget, transactions } = first.settlement
    expect(transactions).toHaveLength(2)
    expect(payouts.map(({ address }) => address).sort()).toEqual(first.agents.map(({ address }) => address).sort())
    expect([budget, total(payouts) + BigInt(refund)]).toEqual(['50000000', 50_000_000n])
    await onChain(box, async (ledger, token) => {
      for (const { address, amount } of payouts) expect(await ledger.balance(token, address, call)).toBe(BigInt(amount))
      expect(await ledger.escrow(first.bounty, call)).toEqual({ state: 'closed', remaining: 0n })
    })
    expect(
      readdirSync(join(box.home, 'store'), { recursive: true }).filter((name) => /[0-9a-f]{64}-\d+$/.test(name)).length,
    ).toBeGreaterThan(5)
  })

  test('its bundle verifies with and without the chain, and not once a byte is added', async () => {
    expect((await box.json(['verify', 'out'])).checked).toContain('The chain shows the same settlement.')
    expect((await box.json(['verify', 'out'], { env: { SCHOLAR_SWARM_HOME: 'elsewhere' } })).unchecked[0]).toMatch(
      /not in reach/,
    )
    expect(readFileSync(join(box.folder, 'out/report.md'), 'utf8')).toBe(first.report.markdown)
    appendFileSync(join(box.folder, 'out/report.html'), ' ')
    expect(await box.run(['verify', 'out'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('report.html: It has changed'),
    })
  })

  test('a batch in the same home bids with that reputation, and refunds a question that the documents do not touch', async () => {
    const rows = [
      { id: '../same', question },
      { id: 7, question: 'Who composed the opera Carmen?' },
    ]
    box.write({ 'questions.jsonl': `\ufeff${rows.map((row) => JSON.stringify(row)).join('\r\n\r\n')}` })
    const { code, stdout } = await box.run([
      'research',
      '--batch',
      'questions.jsonl',
      ...onEnergy,
      '--out',
      'batch',
      '--json',
    ])
    const [again, untouched] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    expect([code, again.id, untouched.id]).toEqual([0, '../same', 7])
    expect(untouched).toMatchObject({ status: 'unanswered', claims: [], report: { sentences: [] } })
    expect(untouched.settlement.payouts.filter(({ role }) => role === 'researcher' || role === 'synthesizer')).toEqual(
      [],
    )

    const { messages } = JSON.parse(readFileSync(join(box.folder, 'batch/%2E.%2Fsame/evidence/record.json'), 'utf8'))
    const { field } = messages.find(({ body }) => body.type === 'award').body
    expect(field.reduce((sum, { good }) => sum + good, 0)).toBe(
      first.claims.filter(({ verdict }) => verdict === 'approved').length,
    )
  })

  test('`bounties` lists, shows and rates it', async () => {
    expect((await box.json(['bounties', 'list'])).bounties[0]).toMatchObject({
      bounty: first.bounty,
      status: 'answered',
      question,
    })
    expect((await box.run(['bounties', 'show', first.bounty.slice(0, 10)])).stdout).toMatch(
      /^# How do pumped[\s\S]*## Payouts[\s\S]*refund to you/,
    )
    expect((await box.run(['bounties', 'rate', first.bounty, '4'])).code).toBe(0)
    const synthesizer = first.agents.at(-1).address
    expect(await onChain(box, (ledger) => ledger.reputation('synthesizer', [synthesizer], call))).toMatchObject([
      { ratings: 1, ratingSum: 4 },
    ])
  })

  test('--after has the same documents, and uses the earlier claims without paying for them again', async () => {
    const asked = 'And what limits pumped hydro?'
    const after = ['--after', first.bounty.slice(0, 10), '--engine', 'lexical']
    const {
      followUp,
      question: understood,
      claims,
      report,
    } = await box.json(['research', asked, ...after, '--out', 'next'])
    expect([understood, followUp.asked, followUp.of]).toEqual(['What limits pumped hydro?', asked, first.bounty])
    expect(report.sentences.some(({ claims: [id] }) => followUp.reused.includes(id))).toBe(true)
    expect(report.sentences[0].text).toContain('limited by')
    expect(report.markdown).not.toMatch(/batteries|hydrogen/i)
    const { messages } = JSON.parse(readFileSync(join(box.folder, 'next/evidence/record.json'), 'utf8'))
    const carrying = claims.find(({ id }) => id === followUp.reused[0]).task
    const bids = messages.filter(({ body }) => body.type === 'bid' && body.task === carrying)
    expect(new Set(bids.map(({ body }) => body.price))).toEqual(new Set(['0']))
    expect((await box.run(['verify', 'next'], { env: { SCHOLAR_SWARM_HOME: 'elsewhere' } })).code).toBe(0)
  })
})

test('a researcher that invents quotes reworks, forfeits, earns nothing and puts nothing in the report; a second command runs beside it', async () => {
  const box = sandbox(energy)
  onTestFinished(box.dispose)
  const inventor = fileURLToPath(new URL('roles/inventor.ts', import.meta.url))
  const [{ stdout, stderr }, beside] = await Promise.all([
    box.run(['research', question, ...onEnergy, '--with', inventor, '--json']),
    box.json(['research', question, ...onEnergy, '--critics', '3']),
  ])
  const result = JSON.parse(stdout)
  expect(stderr).toMatch(/inventor-own-1 gets a second attempt[\s\S]*inventor-own-1 forfeits: its work was rejected/)
  const invented = result.claims.filter(({ quote }) => quote.startsWith('Perpetual'))
  expect(new Set(invented.map(({ verdict }) => verdict))).toEqual(new Set(['rejected']))
  expect(result.status).toBe('answered')
  expect(result.report.markdown).not.toContain('Perpetual')
  expect(await onChain(box, (ledger, token) => ledger.balance(token, invented[0].researcher, call))).toBe(0n)
  expect([beside.status, beside.claims[0].votes.panel]).toEqual(['answered', 3])
})
