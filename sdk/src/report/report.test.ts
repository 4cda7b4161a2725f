import { expect, onTestFinished, test } from 'vitest'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { countWords } from '../evidence/words.ts'
import { memoryLibrary } from '../testing/memoryPorts.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'
import { resultSchema } from './result.ts'

async function research(question, options, request = {}) {
  const swarm = await testSwarm(options)
  onTestFinished(swarm.stop)
  const { result, bundle } = await swarm.research(question, request)
  return { result: resultSchema.parse(result), bundle, file: (path) => new TextDecoder().decode(bundle.get(path)) }
}

/** A librarian whose sources have the facts given by id. */
function librarian(documents, facts, notices = []) {
  const library = memoryLibrary(documents)
  const described = (passages) =>
    passages.map((passage) => ({ ...passage, source: { ...passage.source, ...facts[passage.source.id] } }))
  return {
    role: 'librarian',
    notices: () => notices,
    library: {
      search: (...args) => library.search(...args).then(described),
      read: (...args) => library.read(...args).then(described),
    },
  }
}

test('a report shows its answer, its gaps, dated disagreements, rejections, what was left out and its sources', async () => {
  const documents = { old: 'The dam holds 3 GW.', new: 'The dam holds 5 GW.', ad: 'Visit the dam today.' }
  const facts = {
    old: { title: 'Survey', publishedAt: '2019' },
    new: { title: 'Census', publishedAt: '2024-03', uri: 'https://example.org/a_(b)' },
  }
  const roles = {
    librarian: librarian(documents, facts, [{ kind: 'skipped', subject: 'scan.pdf', message: 'It is a scan.' }]),
    planner: {
      role: 'planner',
      plan: async () => ['dam', 'cost'].map((aspect) => ({ aspect, question: aspect, queries: [], claims: 3 })),
    },
    critic: {
      role: 'critic',
      review: async ({ claims }) =>
        claims.map(({ text }) =>
          text.startsWith('Visit') ? { vote: 'no', reason: 'It is beside the point.' } : { vote: 'yes', reason: '' },
        ),
      reviewReport: async ({ sentences }) => sentences.map(() => ({ vote: 'yes', reason: '' })),
    },
    synthesizer: {
      ...plainRoles.synthesizer,
      write: async () => ({
        answered: true,
        disagreements: [['c2', 'c1']],
        sentences: [
          { text: 'The dam holds 5 GW.', claims: ['c2'], aspect: 'dam' },
          { text: 'The dam has grown.', claims: ['c1', 'c2'], inference: true },
        ],
      }),
    },
  }
  const { result, file } = await research('How big is the dam?', { roles })
  expect(result.report.markdown.replaceAll(result.postedOn, 'TODAY')).toMatchInlineSnapshot(`
    "# How big is the dam?

    The dam has grown.† [1, 2] *(2 sources)*

    ## dam

    The dam holds 5 GW. [2]

    ## Not established

    - cost

    ## Where sources disagree

    - Census, 2024-03: “The dam holds 5 GW.” [2]
      - But: Survey, 2019: “The dam holds 3 GW.” [1]

    ## Sources

    **Survey** (old, published 2019, read TODAY)

    - [1] “The dam holds 3 GW.”

    **[Census](https://example.org/a_%28b%29)** (published 2024-03, read TODAY)

    - [2] quoted word for word

    ## Left out

    - scan.pdf: It is a scan.

    ## Appendix: rejected claims

    - “Visit the dam today.” (ad). It is beside the point.

    ---

    An independent critic looked for each quote in its source, and approved 2 of 3 claims. A sentence rests on one source unless it says otherwise. † marks a conclusion that is drawn from the evidence, and that no source states. What a source says may still be false. That two quotes disagree is the view of the synthesizer, which critics do not check. Researched on TODAY with the lexical engine. The lexical engine uses no model: it matches words, and does not understand them.
    "
  `)
  expect(file('references.bib')).toContain(
    '@misc{census-2,\n  title = {{Census}},\n  year = {2024},\n  date = {2024-03},\n  url = {https://example.org/a_%28b%29},',
  )
  expect(file('report.html')).toContain('<mark>The dam holds 5 GW.</mark>')
})

test('a reference has a paper’s authors, year and DOI, and a quote from a scan says so', async () => {
  const paper = { title: 'Dams', authors: ['Ida Holm', 'Li Wei'], doi: '10.1000/a_(b)', publishedAt: '2019-06' }
  const { library, ...rest } = librarian({ paper: 'Dams hold water.' }, { paper })
  const scanned =
    (call) =>
    async (...args) =>
      (await call(...args)).map((passage) => ({ ...passage, ocr: true }))
  const roles = { librarian: { ...rest, library: { search: scanned(library.search), read: scanned(library.read) } } }
  const { result, file, bundle } = await research('dams', { roles })
  expect(result.claims[0]).toMatchObject({ source: paper, context: { ocr: true } })
  expect(file('report.md')).toContain(
    'Ida Holm, Li Wei (2019), **Dams** ([doi:10.1000/a\\_(b)](https://doi.org/10.1000/a_%28b%29)',
  )
  for (const path of ['report.md', 'report.html']) expect(file(path)).toMatch(/\(read by OCR\).*OCR may misread/s)
  expect(file('references.bib')).toMatch(
    /author = \{Ida Holm and Li Wei\}.*year = \{2019\}.*doi = \{10.1000\/a_\(b\)\}/s,
  )
  expect((await verifyBundle(bundle)).faults).toEqual([])
})

test('text from a question, a file name or a source stays text', async () => {
  const attack = '<script>alert(1)</script> [x](javascript:alert(1)) \u001b[2J }\\input{x}'
  const roles = { librarian: librarian({ [attack]: `Dams ${attack}` }, { [attack]: { uri: 'javascript:alert(1)' } }) }
  const { result, file } = await research(`dams\n# ${attack}`, { roles })
  expect(result.status).toBe('answered')
  expect(file('report.html')).not.toMatch(/<script|href="javascript/)
  expect(file('report.md')).not.toMatch(/(?<!\\)<script|(?<!\\)\]\(javascript/)
  expect(file('report.md').match(/^# /gm)).toHaveLength(1)
  expect(file('references.bib')).not.toContain('\\input')
  for (const path of ['report.md', 'report.html', 'references.bib']) expect(file(path)).not.toContain('\u001b')
})

test('the body keeps to the words allowed', async () => {
  const documents = { dams: 'Dams hold a very great deal of water behind walls.\n\nDams need a valley and a river.' }
  const { result } = await research('dams', { documents }, { words: 12 })
  expect(result.report.sentences.map(({ text }) => countWords(text))).toEqual([10])
})
