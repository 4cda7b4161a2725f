import { expect, onTestFinished, test } from 'vitest'
import { pdf, xlsx } from '../../providers/test/files.ts'
import { exaStandIn, searxngStandIn, snippet, tavilyStandIn } from '../../providers/test/searchServices.ts'
import { article, changing, site, slow, status } from '../../providers/test/site.ts'
import { sandbox } from './cli.ts'

function open(files) {
  const box = sandbox(files)
  onTestFinished(() => box.dispose())
  return box
}

test('one bounty cites PDFs, a spreadsheet, a link and the web, and says what it had to do without', async () => {
  const withdrawn = 'The Halvard turbine storage plant employs 140 people at its site in the valley.'
  const web = await site({
    '/news': article('Halvard opens', ['The Halvard turbine storage plant cost 310 million euros to build.']),
    '/memo': article('Board memo', ['The main risk for the Halvard turbine storage plant is a long summer drought.']),
    '/changes': changing(article('Jobs', [withdrawn]), article('Jobs', ['This story has been taken down.'])),
    '/slow': slow(),
    '/busy': status(429, { 'retry-after': '600' }),
  })
  const barred = await site({ '/': article('Rumours', ['The Halvard turbine storage plant cost nothing to build.']) })
  const pages = (...paths) => paths.map((path) => ({ url: web.url + path }))
  const searxng = await searxngStandIn([
    ...pages('/slow', '/news', '/dead', '/changes'),
    { url: `http://localhost:${barred.port}/` },
  ])
  const exa = await exaStandIn(pages('/news?utm_source=exa', '/busy'))
  const tavily = await tavilyStandIn([], { failures: Array(99).fill(status(429, { 'retry-after': '600' })) })
  const box = open({
    'docs/study.pdf': pdf([
      ['This study was written for the board.'],
      ['The Halvard turbine storage plant has a capacity of 480 megawatts.'],
    ]),
    'docs/scan.pdf': pdf([[]]),
    'docs/figures.xlsx': xlsx({
      Plants: [
        ['Plant', 'Efficiency'],
        ['Halvard turbine storage plant', { value: 0.81, format: '0%' }],
      ],
    }),
  })

  const { code, stdout, stderr } = await box.run(
    [
      'research',
      'Analyze the Halvard turbine storage plant: capacity, efficiency, cost to build, people employed, risk',
      ...['--docs', 'docs', '--docs', `${web.url}/memo`, '--search', 'searxng,exa,tavily'],
      ...['--allow-host', 'localhost', '--block-domain', 'localhost', '--engine', 'lexical', '--out', 'out', '--json'],
    ],
    {
      env: {
        SEARXNG_BASE_URL: searxng.url,
        EXA_BASE_URL: exa.url,
        EXA_API_KEY: 'exa-key',
        TAVILY_BASE_URL: tavily.url,
      },
    },
  )
  expect(code, stderr).toBe(0)
  const { claims, notices, report } = JSON.parse(stdout)
  const cited = claims.filter(({ id }) => report.sentences.some((sentence) => sentence.claims.includes(id)))
  const from = (id) => cited.find(({ source }) => source.id === id)

  expect(from('study.pdf')).toMatchObject({ quote: expect.stringContaining('480 megawatts'), context: { page: 2 } })
  expect(from('figures.xlsx')?.quote).toContain('Halvard turbine storage plant; Efficiency: 81%')
  expect(from(`${web.url}/memo`)?.quote).toContain('drought')
  expect(from(`${web.url}/news`)).toMatchObject({
    source: { publishedAt: '2025-03-04' },
    votes: { ballots: [{ snapshot: false }] },
  })
  // The page changed before the critic came, which must not void the researcher's work, and must be on record.
  expect(from(`${web.url}/changes`)).toMatchObject({
    quote: withdrawn,
    votes: { ballots: [{ vote: 'yes', snapshot: true }] },
  })
  expect(web.requestsFor('/news').length).toBeGreaterThan(1)
  expect(barred.requests).toEqual([])
  expect(stdout).not.toContain(snippet)
  expect(stdout + stderr).not.toContain('exa-key')

  const leftOut = {
    'scan.pdf': 'skipped',
    [`${web.url}/slow`]: 'down',
    [`${web.url}/dead`]: 'skipped',
    [`${web.url}/busy`]: 'rate-limited',
    Tavily: 'rate-limited',
  }
  expect(Object.fromEntries(notices.map(({ subject, kind }) => [subject, kind]))).toMatchObject(leftOut)
  for (const name of ['scan.pdf', 'Tavily: '])
    for (const text of [stderr, report.markdown]) expect(text).toContain(name)
  expect(stderr).toMatch(/Search queries go to SearXNG.*Exa.*Tavily/)
  expect((await box.run(['verify', 'out'])).code).toBe(0)
})

test('read prints what the swarm sees of a file or a page, and names the cause when it cannot', async () => {
  const web = await site({ '/news': article('Halvard opens', ['The plant opened in May.']) })
  const box = open({ 'a.txt': pdf([['One.'], ['Two.']]), 'locked.pdf': pdf([['Secret.']], { isEncrypted: true }) })
  expect(await box.run(['read', 'a.txt'])).toMatchObject({ code: 0, stdout: '[page 1]\n\nOne.\n\n[page 2]\n\nTwo.\n' })
  expect((await box.json(['read', `${web.url}/news`])).text).toBe('Halvard opens\n\nThe plant opened in May.')
  expect(await box.run(['read', 'locked.pdf'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('encrypted'),
  })
  expect(await box.run(['read', `${web.url}/gone`])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('HTTP 404'),
  })
})
