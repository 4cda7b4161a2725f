import { expect, test } from 'vitest'
import { aside, cite, fact, group, heading, line, list, paragraph, strong } from './blocks.ts'
import { renderHtml } from './html.ts'
import { renderMarkdown } from './markdown.ts'

const documentOf = (blocks, notes = []) => ({ title: 'Dams', language: 'en', blocks, notes })

test('each kind of block has its Markdown and its HTML', () => {
  const document = documentOf(
    [
      ...group('answer', [{ type: 'paragraph', look: 'headline', text: [fact('5 GW')] }]),
      heading(2, 'Working'),
      paragraph(line`${fact('It grew.')}${cite(1, 2)} ${aside('(inference)')}`),
      ...list([
        { text: [{ type: 'label', kind: 'computed', text: 'Computed' }, 'Sum'], items: [{ text: [strong('3')] }] },
      ]),
      { type: 'table', columns: [['Year'], ['Power']], rows: [[[fact(2024)], [fact('5 | 6 GW')]]] },
      { type: 'quote', text: [fact('First line.\nThe '), { type: 'mark', text: [fact('second')] }, fact('.')] },
      { type: 'details', summary: ['More'], blocks: [paragraph('Folded.')] },
    ],
    [{ mark: 1, blocks: [paragraph('A note.')] }],
  )
  expect(renderMarkdown(document)).toMatchInlineSnapshot(`
    "# Dams

    **5 GW**

    ## Working

    It grew. [1, 2] *(inference)*

    - **Computed:** Sum
      - **3**

    | Year | Power     |
    | ---- | --------- |
    | 2024 | 5 \\| 6 GW |

    > First line.
    >
    > The **second**.
    "
  `)
  expect(renderHtml(document).split('</style>')[1]).toMatchInlineSnapshot(`
    "
    <main>
    <h1 dir="auto">Dams</h1>
    <div class="answer"><p class="headline" dir="auto">5 GW</p></div>
    <h2 dir="auto">Working</h2>
    <p dir="auto">It grew.<button class="cite" popovertarget="quote-1" aria-label="Show quote 1">1</button><button class="cite" popovertarget="quote-2" aria-label="Show quote 2">2</button> <small>(inference)</small></p>
    <ul>
    <li dir="auto"><span class="label computed">Computed</span> Sum<ul>
    <li dir="auto"><b>3</b></li>
    </ul></li>
    </ul>
    <table>
    <tr><th dir="auto">Year</th><th dir="auto">Power</th></tr>
    <tr><td dir="auto">2024</td><td dir="auto">5 | 6 GW</td></tr>
    </table>
    <blockquote dir="auto">First line.
    The <mark>second</mark>.</blockquote>
    <details><summary>More</summary><p dir="auto">Folded.</p></details>
    <div popover id="quote-1"><button class="close" popovertarget="quote-1" popovertargetaction="hide" aria-label="Close">×</button><p dir="auto">A note.</p></div>
    </main>
    </html>
    "
  `)
})

test('markup cannot be put together from the halves in two spans', () => {
  const link = { type: 'link', href: 'https://example.org/', text: ['x'] }
  const halves = [
    [fact('&'), fact('lt;')],
    [fact('~a'), strong('b~')],
    [fact('Look!'), link],
    [fact(1), '. Item'],
  ]
  const lines = renderMarkdown(documentOf(halves.map((text) => paragraph(text))))
    .trim()
    .split('\n\n')
  expect(lines.slice(1)).toEqual(['\\&lt;', '\\~a**b~**', 'Look\\![x](https://example.org/)', '1\\. Item'])
})
