import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { folderWith } from '../../../providers/test/files.ts'
import { article, site } from '../../../providers/test/site.ts'
import { check } from './check.ts'

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

async function run(name, files, options = {}) {
  const folder = folderWith(files)
  vi.stubEnv('SCHOLAR_SWARM_HOME', folder)
  let output = ''
  vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.spyOn(process.stdout, 'write').mockImplementation((text, done) => {
    output += text
    done()
  })
  const error = await check(join(folder, name), { json: true, engine: 'lexical', ...options }).catch((error) => error)
  return {
    output,
    error,
    results: () =>
      output
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  }
}

const source = 'Bees make honey. The Korrin dam opened in 1987.'
const row = (id, claim) => JSON.stringify({ id, claim, source, label: 'ignored' })
const rows = [row('a', 'The Korrin dam opened in 1987.'), row(2, 'The Korrin dam opened in 1978.')]

test.each([
  ['JSON Lines', rows.join('\n')],
  ['a Windows file', Buffer.from(`\uFEFF${rows.join('\r\n\r\n')}\r\n`, 'utf16le')],
  ['lines pasted from a chat', `\`\`\`json\n// Dams\n${rows.join(',\n')}\n\`\`\``],
  ['a JSON list', `[\n${rows.join(',\n')}\n]`],
])('checks %s in order', async (_, content) => {
  const { results, error } = await run('claims.json', { 'claims.json': content })
  const quote = 'The Korrin dam opened in 1987.'
  expect(error).toBeUndefined()
  expect(results()).toEqual([
    { id: 'a', verdict: 'supported', reason: 'The source says this in the same words.', quote },
    { id: 2, verdict: 'unsupported', reason: 'The source says “1987” where the claim says “1978”.', quote },
  ])
})

test('names bad rows by their lines, and still checks the rest', async () => {
  const content = `{"id": "x", "claim": "Hm."}\n{oops\n\n{"id": 12345678901234567890, "claim": "Bees make honey.", "source": "${source}"}`
  const { output, results, error } = await run('claims.jsonl', { 'claims.jsonl': content })
  expect(results().map(({ verdict }) => verdict)).toEqual(['unverifiable', 'unverifiable', 'supported'])
  expect(output).toContain('{"id":12345678901234567890,')
  expect(error).toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('Line 1: it has no "source". Line 2: it is not valid JSON.'),
  })
})

test.each([
  [{}, /no such file/],
  [{ input: '\n' }, /is empty/],
  [{ input: '%PDF-1.4' }, /not a text file/],
  [{ input: 'Just prose.' }, /No sentence .* cites anything/],
  [{ input: '{"text": "a"}' }, /no row that can be checked\. Line 1: it has no "claim"/],
])('refuses %j', async (files, message) => {
  expect(await run('input', files)).toMatchObject({
    output: '',
    error: { name: 'InputError', message: expect.stringMatching(message) },
  })
})

test('checks each cited sentence of a report against its link', async () => {
  const { url, host, requestsFor } = await site({ '/dam': article('Korrin', [source, 'The lake is 40 m deep.']) })
  const report = `The Korrin dam opened in 1987 [1]. The lake is 60 m deep [1]. The lake is blue [2].

Eels live there ([notes](my%20notes.txt)). The key is 1234 ([it](../secret.txt)).

[1]: ${url}/dam#top
[2]: ${url}/gone`
  const files = { 'in/report.md': report, 'in/my notes.txt': 'Eels live there.', 'secret.txt': 'The key is 1234.' }
  const { results } = await run('in/report.md', files, { allowHost: [host] })
  expect(results().map(({ verdict, line }) => `${line} ${verdict}`)).toEqual([
    '1 supported',
    '1 unsupported',
    '1 unverifiable',
    '3 supported',
    '3 unverifiable',
  ])
  expect(requestsFor('/dam')).toHaveLength(1)

  const guarded = await run('in/report.md', files)
  expect(guarded.results()[0]).toMatchObject({
    verdict: 'unverifiable',
    reason: expect.stringContaining('--allow-host'),
  })
  expect(requestsFor('/dam')).toHaveLength(1)
})

test('prints for a person, with no control characters of others', async () => {
  const { output } = await run('c.jsonl', { 'c.jsonl': row('a\u001b', 'Bees make honey.') }, { json: false })
  expect(output).toBe(
    'SUPPORTED  a\n  Bees make honey.\n  The source says this in the same words.\n  “Bees make honey.”\n\n',
  )
})
