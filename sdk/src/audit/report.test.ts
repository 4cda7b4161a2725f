import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { resign } from '../../test/resign.ts'
import { renderHtml } from '../report/html.ts'
import { renderMarkdown } from '../report/markdown.ts'
import { testSwarm } from '../testing/testSwarm.ts'
import { verifyBundle } from './verifyBundle.ts'

/** What a later release has changed, in the blocks' words and in the page's markup. */
const later = vi.hoisted(() => ({ words: [], markup: [] }))
const changed = (text, pairs) => pairs.reduce((rest, [from, to]) => rest.replaceAll(from, to), text)

vi.mock('../report/document.ts', async (original) => {
  const real = await original()
  return { ...real, documentOf: (result) => JSON.parse(changed(JSON.stringify(real.documentOf(result)), later.words)) }
})
vi.mock('../report/html.ts', async (original) => {
  const real = await original()
  return { ...real, renderHtml: (document) => changed(real.renderHtml(document), later.markup) }
})
afterEach(() => Object.assign(later, { words: [], markup: [] }))

const [height, valley] = ['Dams rise to 221.4 metres.', 'Dams need a valley.']
let swarm
let bundle
beforeAll(async () => {
  swarm = await testSwarm({ documents: { 'dams.txt': `${height}\n\n${valley}` } })
  ;({ bundle } = await swarm.research('dams'))
})
afterAll(() => swarm.stop())

const text = (path, from = bundle) => new TextDecoder().decode(from.get(path))

function resigned(edits) {
  const forged = Object.entries(edits).reduce(
    (rest, [path, edit]) => resign(rest, swarm.node('poster').wallet, path, edit),
    bundle,
  )
  for (const path of Object.keys(edits)) expect(text(path, forged), `${path} was edited`).not.toBe(text(path))
  return forged
}

/** The most careful forgery: the blocks are edited, and every file is made from them again. */
function remade(edit) {
  const document = JSON.parse(text('evidence/blocks.json'))
  edit(document)
  const markdown = renderMarkdown(document)
  const result = JSON.parse(text('result.json'))
  return resigned({
    'evidence/blocks.json': () => JSON.stringify(document),
    'report.md': () => markdown,
    'report.html': () => renderHtml(document),
    'result.json': () => `${JSON.stringify({ ...result, report: { ...result.report, markdown } }, null, 2)}\n`,
  })
}
const replacing = (from, to) => (document) =>
  Object.assign(document, JSON.parse(JSON.stringify(document).replace(from, to)))

test("a bundle of this release's wording has none that is left unchecked", async () => {
  const { faults, unchecked } = await verifyBundle(bundle)
  expect(faults).toEqual([])
  expect(unchecked.join()).not.toMatch(/wording|markup/i)
})

test('a stored bundle is still sound once labels are reworded and the markup has changed', async () => {
  later.words = [
    ['"Sources"', '"References"'],
    ['quoted word for word', 'verbatim'],
  ]
  later.markup = [
    ['<p ', '<p lang="en" '],
    ['44rem', '50rem'],
  ]
  const { faults, unchecked } = await verifyBundle(bundle)
  expect(faults).toEqual([])
  expect(unchecked.join('\n')).toMatch(
    /only the bundle's maker signed: “Sources”.*\n.*“References”.*\n.*report.html looks/,
  )
})

const edits = {
  'change a figure': (content) => content.replace('221.4', '22.14'),
  'add a sign': (content) => content.replace('221.4', '-221.4'),
  'drop a sentence': (content) => content.replace(valley, ''),
  'add a sentence': (content) => content.replace(valley, `${valley} Dams never fail.`),
  'add a last line': (content) => `${content}\nDams never fail.\n`,
  'hide a sentence': (content) => content.replace(valley, `<span hidden>${valley}</span>`),
  'add a comment': (content) => `${content}<!-- Dams never fail. -->`,
  'change a label': (content) => content.replace('Sources', 'Proofs'),
}
const cases = ['report.md', 'report.html'].flatMap((path) => Object.keys(edits).map((edit) => [edit, path]))

test.each(cases)('a poster cannot %s in %s, even by signing it', async (edit, path) => {
  const { faults } = await verifyBundle(resigned({ [path]: edits[edit] }))
  expect(faults).toEqual([
    { file: path, problem: expect.stringContaining('does not say what the signed evidence says') },
  ])
})

test.each([
  ['a figure', replacing('221.4', '22.14'), /It has “Dams rise to 22.14 metres.” where the signed evidence gives/],
  ['a sentence', replacing(`{"type":"fact","text":"${valley}"},`, ''), /gives “Dams need a valley.”/],
  ['a citation', replacing('"marks":[1]', '"marks":[2]'), /where the signed evidence gives “ \[1\]”/],
  [
    'a figure of its own',
    ({ blocks }) => blocks.push({ type: 'paragraph', text: ['Dams cost $987,654.'] }),
    /the figure 987,654, which is nowhere/,
  ],
  [
    'what Markdown shows',
    (document) => (document.blocks = [{ type: 'details', summary: ['More'], blocks: document.blocks }]),
    /It has \(folded\)/,
  ],
  ['their shape', ({ blocks }) => blocks.push({ type: 'paragraph', text: ['More.'], hidden: true }), /malformed/],
])('nor can it change %s in the blocks, and make every file from them', async (_, edit, problem) => {
  expect((await verifyBundle(remade(edit))).faults).toEqual([
    { file: 'evidence/blocks.json', problem: expect.stringMatching(problem) },
  ])
})

test('words that it passes off as wording in every file are quoted by the audit', async () => {
  const { unchecked } = await verifyBundle(
    remade(({ blocks }) => blocks.push({ type: 'paragraph', text: ['Dams never fail.'] })),
  )
  expect(unchecked).toContainEqual(expect.stringMatching(/only the bundle's maker signed: “Dams never fail.”$/))
})

test.each([
  ['status', (result) => (result.status = 'partial')],
  ['claims.0.reason', (result) => (result.claims[0].reason = 'It is close enough.')],
  ['rating', (result) => (result.rating = 5)],
])('a poster cannot change the %s of result.json', async (path, edit) => {
  const result = JSON.parse(text('result.json'))
  edit(result)
  const forged = resigned({ 'result.json': () => `${JSON.stringify(result, null, 2)}\n` })
  expect((await verifyBundle(forged)).faults).toEqual([
    { file: 'result.json', problem: `Its ${path} is not what follows from the signed evidence.` },
  ])
})

test.each([
  ['retitle', (bib) => bib.replace('title = {{dams.txt}}', 'title = {{Nature}}'), /not of any source/],
  ['drop', (bib) => bib.slice(0, bib.indexOf('@')), /lacks the source of claim c1/],
])('a poster cannot %s a reference', async (_, edit, problem) => {
  expect((await verifyBundle(resigned({ 'references.bib': edit }))).faults).toEqual([
    { file: 'references.bib', problem: expect.stringMatching(problem) },
  ])
})
