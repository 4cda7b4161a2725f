import { describe, expect, test } from 'vitest'
import { extract } from '../extract.ts'
import { plainText } from '../print.ts'

const open = (content, name) => extract(Buffer.from(content), { name })
const printed = async (content, name) => plainText((await open(content, name)).documents)

describe('Markdown', () => {
  test.each([
    ['Pay ~~38~~44 on 5~10 days or 20~30.', 'Pay 44 on 5~10 days or 20~30.'],
    ['- [x] Rye ordered\n- [ ] Oats ordered', '☑ Rye ordered\n☐ Oats ordered'],
    ['4. Pay.\n5. Collect.', '4. Pay.\n5. Collect.'],
    ['Ask [[People/Ines Roth|Ines]] about [[Flour#Rye]]. ![[mill.png]] ^a1b2c3', 'Ask Ines about Flour > Rye.'],
    ['Pay %%or haggle%% ==44==.\n\n%%\nNot this.\n\nNor this.\n%%\n\nDone.', 'Pay 44.\nDone.'],
    ['`[[a]] %%b%%` and [[1, 2]], if a==b or c==d', '[[a]] %%b%% and [[1, 2]], if a==b or c==d'],
    ['We picked 480[^1] crates.\n\n[^1]: Estimated', 'We picked 480 crates.\n(1) Estimated'],
    ['> [!warning] Frost\n> It came late.', 'Frost\nIt came late.'],
  ])('%j', async (markdown, text) => expect(await printed(markdown, 'note.md')).toBe(text))

  test('properties can be quoted, as they were written', async () => {
    const note =
      '---\ntitle: Rye: a review\nlayout: post\nfee: 1.50\nowner: "[[Ines]]"\nplots:\n  - East\n  - West\n---\nText.'
    expect(await printed(note, 'note.md')).toBe('Rye: a review\n\nfee: 1.50\nowner: Ines\nplots: East, West\nText.')
  })
})

describe('a notebook', () => {
  const cells = [
    { cell_type: 'markdown', source: ['# Yield\n', '\n', 'Rye did\n', 'best.'] },
    {
      cell_type: 'code',
      source: 'show(plots)',
      outputs: [
        { text: ['10%\r100%\n', '\x1B[1mmean 4.2\x1B[0m\n'] },
        { data: { 'text/plain': 'x', 'text/html': '<table><tr><th>Plot<th>Tonnes<tr><td>East<td>4</table>' } },
        { data: { 'text/plain': '<Figure>', 'image/png': 'iVBORw0KGgo' } },
      ],
    },
  ]

  test.each(['yield.ipynb', 'download'])('called %s is its text, code and results', async (name) => {
    const { documents, warnings } = await open(JSON.stringify({ cells, nbformat: 4 }), name)
    expect(plainText(documents)).toBe('Yield\n\nRye did best.\nshow(plots)\n100%\nmean 4.2\n\nPlot: East; Tonnes: 4.')
    expect(warnings).toEqual([expect.stringContaining('plots were not read')])
  })

  test('of an old version is refused', async () => {
    await expect(open('{"worksheets":[]}', 'old.ipynb')).rejects.toThrow('not a notebook of version 4')
  })
})

describe('XML', () => {
  test.each([
    ['<mill><name>Aue</name><stones>4</stones><staff>12</staff></mill>', 'name: Aue\nstones: 4\nstaff: 12'],
    [
      '<mills><mill id="a"><sacks>40</sacks><grain>Rye</grain><grain>Oats</grain></mill><mill id="b"><sacks>7</sacks></mill></mills>',
      'id: a; sacks: 40; grain: Rye, Oats.\nid: b; sacks: 7.',
    ],
    [
      '<order><lines no="1"><line sku="a" n="2"/><line sku="b" n="1"/></lines><total>28</total></order>',
      'total: 28\n\nlines, no 1\n\nsku: a; n: 2.\nsku: b; n: 1.',
    ],
    [
      '<body><sec><label>2.</label><title>Yield</title><p>It was <strike>38</strike>480<xref ref-type="fn">1</xref> on 9 m<sup>2</sup>.</p></sec></body>',
      'Yield\n\n2. Yield\n\nIt was 480 on 9 m².',
    ],
    [
      '<Table><Row><Cell>Plot</Cell><Cell>Rye</Cell><Cell>Oats</Cell></Row><Row><Cell>East</Cell><Cell ss:Index="3">4</Cell></Row></Table>',
      'Plot: East; Oats: 4.',
    ],
    ['<feed><text><![CDATA[<p>Rye is <b>up</b>.</p>]]></text></feed>', 'Rye is up.'],
    ['<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt">]><a><p>See &x;.</p></a>', 'See &x;.'],
  ])('%s', async (xml, text) => expect(await printed(xml, 'data.xml')).toBe(text))

  test('has a limit on nesting', async () => {
    await expect(open('<a>'.repeat(300), 'deep.xml')).rejects.toThrow('nested more than 200 deep')
  })
})

test.each([
  [
    'call.vtt',
    'WEBVTT\n\nNOTE unheard\n\na\n00:01.000 --> 00:02.000\n<v Ines>A sack costs</v>\n\n00:02.000 --> 00:03.000 line:0\n<v Ines>21 euros.\n\n00:03.000 --> 00:04.000\n<v Ola>R&amp;D too?',
    'Ines: A sack costs 21 euros.\nOla: R&D too?',
  ],
  [
    'call.txt',
    'WEBVTT\n\n00:01.000 --> 00:02.000\nInes Roth: We sold\n\n00:02.000 --> 00:03.000\nInes Roth: rye.',
    'Ines Roth: We sold rye.',
  ],
  [
    'rolling.vtt',
    'WEBVTT\n\n00:01.000 --> 00:02.000\n \nwe<00:01.500><c> sold</c>\n\n00:02.000 --> 00:03.000\nwe sold\nrye',
    'we sold rye',
  ],
  [
    'film.srt',
    '1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>We sold</i>\r\n \r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n4,100\r\n\r\n3\r\n00:00:03,000 --> 00:00:04,000\r\nsacks.\r\n- Rye?',
    'We sold 4,100 sacks.\nRye?',
  ],
])('%s reads as speech', async (name, content, text) => expect(await printed(content, name)).toBe(text))
