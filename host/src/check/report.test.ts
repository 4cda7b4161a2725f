import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { docx, pdf } from '../../../providers/test/files.ts'
import { checkReport } from './report.ts'

const fileOf = ([name, content]) => ({ name, bytes: Buffer.from(content) })
const mill = 'The Eastwick mill was built in 1842.'
const files = { 'mill notes.txt': mill, 'bridge.txt': 'The Harrow bridge opened in May 1931.' }

async function eventsOf(report, sources = files, fetchLinks = false) {
  const { signal } = new AbortController()
  const bench = { models: {}, today: '2026-01-01', language: 'en', signal }
  const sent = { report: fileOf(report), sources: Object.entries(sources).map(fileOf), fetchLinks }
  return Array.fromAsync(checkReport(sent, { signal, open: async () => ({ bench, engine: 'lexical' }) }))
}
const verdictsOf = async (...given) =>
  (await eventsOf(...given)).slice(2).map(({ verdict, sources }) => [verdict, ...sources].join(' '))

const lines = [mill, 'The Harrow bridge opened in May 1888.', 'Penguins cannot fly.']

test.each([
  ['report.txt', lines.join(' ')],
  ['report.docx', docx(lines)],
  ['report.pdf', pdf([[lines.join(' ')]])],
])('%s, which has no links, is checked against all the files', async (...report) => {
  expect(await verdictsOf(report)).toEqual(['supported mill notes.txt', 'unsupported bridge.txt', 'unverifiable'])
})

test('a sentence is held to the file that it links to, and a bare number means any of them', async () => {
  const report = `${mill} [1]\n\n${mill} [2]\n\n${mill} [3]\n\n[1]: docs/mill%20notes.txt\n[2]: bridge.txt\n`
  expect(await verdictsOf(['report.md', report])).toEqual([
    'supported mill notes.txt',
    'unsupported bridge.txt',
    'supported mill notes.txt',
  ])
})

test('a long source is searched, and its page is given', async () => {
  const pages = Array.from({ length: 40 }, (_, at) => [
    at === 36 ? mill : `${'Nothing'.repeat(at + 1).slice(0, 8 + at)} happened.`,
  ])
  const [, , verdict] = await eventsOf(['report.md', mill], { 'annals.pdf': pdf(pages) })
  expect(verdict).toMatchObject({ verdict: 'supported', quote: mill, sources: ['annals.pdf'], page: 37 })
})

test('a source that cannot be read leaves in doubt what the others do not support, and a report cannot support itself', async () => {
  const report = lines.join(' ')
  const [, { unread }, ...verdicts] = await eventsOf(['a.md', report], { ...files, 'empty.pdf': '', 'b.md': report })
  expect(unread).toMatchObject([{ subject: 'empty.pdf' }])
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(['supported', 'unverifiable', 'unverifiable'])
})

test('a link reaches no private host and no file of the node', async () => {
  let asked = 0
  const server = createServer((_, response) => response.end(`${mill} ${asked++}`)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  const report = `${mill} [1](http://127.0.0.1:${server.address().port}/)\n\n${mill} [2](package.json)`
  const [, , page, file] = await eventsOf(['report.md', report], {}, true)
  expect([page.verdict, asked, file.reason]).toEqual([
    'unverifiable',
    0,
    expect.stringContaining('No file of that name'),
  ])
})

test.each([
  [['report.md', mill], {}, 'nothing to check report.md against'],
  [['report.md', '# Title'], files, 'has no sentence'],
  [['report.pdf', '%PDF-1.4 cut short'], files, 'report.pdf cannot be read. It is corrupt'],
  [['report.md', 'It rained.\n\n'.repeat(2001)], files, 'more than 2,000 sentences'],
  [['report.md', 'a'.repeat(2_000_001)], files, 'more than 2,000,000 characters'],
])('refuses what cannot be checked (%#)', async (report, sources, cause) => {
  await expect(eventsOf(report, sources)).rejects.toThrow(cause)
})
