import { describe, expect, test } from 'vitest'
import { article } from '../../../test/site.ts'
import { cutPassages } from '../passages.ts'
import { parseHtml } from './html.ts'

const textOf = async (html) =>
  cutPassages((await parseHtml(html)).blocks)
    .map(({ text }) => text)
    .join('\n')
const reads = (cases) => test.each(cases)('%s', async (html, text) => expect(await textOf(html)).toBe(text))

describe('struck-out text', () => {
  reads([
    ['Pay €<del>38</del><ins>44</ins> now.', 'Pay €44 now.'],
    ['Pay 4<del>0</del><ins>5</ins>0 now.', 'Pay 450 now.'],
    ['Sizes 10<s>,15,</s>20', 'Sizes 10 20'],
    ['Pay <span style="text-decoration: line-through">38</span>44.', 'Pay 44.'],
    ['<style>p .old { text-decoration-line: line-through }</style><p>Pay <b class="old">38</b>44.', 'Pay 44.'],
    ['<ol><li>Rye<li style="text-decoration:line-through">Oats<li>Spelt</ol>', '1. Rye\n3. Spelt'],
    ['<li style="text-decoration:line-through"><input type=checkbox checked>Order rye', '☑ Order rye'],
  ])

  test('is named in a warning, as hidden text is', async () => {
    const { warnings } = await parseHtml('<p>Pay <s>38</s> 44.<span hidden>Or less.</span><svg><text>7</text></svg>')
    expect(warnings).toEqual(['Hidden', 'struck out', 'drawings'].map((kind) => expect.stringContaining(kind)))
  })
})

describe('hidden text', () => {
  const styles = [
    'opacity:0',
    'font-size:0',
    'color:#fff',
    'position:absolute;left:-9999px',
    'color:#123;background:#123',
  ]
  reads([
    ...styles.map((style) => [`Pay<span style="${style}"> much less than </span>44.`, 'Pay 44.']),
    ['<style>.a{display:none}.a.b{display:inline}</style><i class=a>No</i><i class="a b">Yes</i>', 'Yes'],
    ['<style>.a{display:none}@media(min-width:9em){.a{display:inline}}</style><i class=a>Wide</i>', 'Wide'],
    ['<style>@media print{.a{display:none}}</style><i class=a>On screen</i>', 'On screen'],
    ['<div style="font-size:0"><p style="font-size:14px">Seen.</div>', 'Seen.'],
    ['<div style="background:navy"><p style="color:white">Seen.</div>', 'Seen.'],
  ])
})

describe('raised and lowered text', () => {
  reads([
    ['480<sup>1</sup> crates on 9 m<sup>2</sup>, 10<sup>−3</sup>', '480¹ crates on 9 m², 10⁻³'],
    ['480<sup>1,2</sup> crates on the 3<sup>rd</sup>', '480 (1,2) crates on the 3rd'],
    ['<style>.c{vertical-align:super}</style>480<span class=c>1</span>', '480¹'],
    ['480<a href="#n1">1</a> crates and 75<a epub:type="noteref" href="n.html">2</a>', '480 crates and 75'],
    ['<font face=Symbol>-</font>18 and 250 <span style="font-family:Symbol">m</span>m', '−18 and 250 μm'],
    ['CO<sub>2</sub> and 101<sub>2</sub>', 'CO2 and 101₂'],
    [
      'It is <math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac><msup><mi>m</mi><mn>2</mn></msup></math>',
      'It is 1 1/2 m²',
    ],
  ])
})

describe('forms', () => {
  reads([
    ['<p><input type=checkbox checked>Fire cover<p><input type=checkbox>Flood cover', '☑ Fire cover\n☐ Flood cover'],
    ['<label for=a>Flood cover</label><input id=a type=radio style="display:none">', '☐ Flood cover'],
    ['<li><div class="checkbox checkbox-off"></div><span>Flood cover</span>', '☐ Flood cover'],
    [
      '<form><div><label for=n>Name:</label></div><div><input id=n value="Ines Roth"></div><input type=hidden value=7>' +
        '<label>Grain <select><option>Oats<option selected>Rye</select></label><p>Note: <textarea>Dry</textarea></form>',
      'Name: Ines Roth\nGrain: Rye\nNote: Dry',
    ],
  ])

  test('a label keeps its words, but not those of the choices', async () => {
    expect(await textOf('<label>Grain <select><option>Oats</select></label>')).toBe('Grain')
  })
})

describe('structure', () => {
  reads([
    ['<ol start=7><li><p>Pay.<ol type=a><li>Soon.<li value=4>In full.</ol></ol>', '7. Pay.\na. Soon.\nd. In full.'],
    ['<ol reversed type=I><li>Rye<li>Oats</ol><ol style="list-style:none"><li>Spelt</ol>', 'II. Rye\nI. Oats\nSpelt'],
    ['<dl><dt>Grain<dd>Rye<dt>Sacks:<dd><p>40</dl>', 'Grain: Rye\nSacks: 40'],
    ['<style>i{display:inline-block}</style><i>84</i><i>120</i>', '84 120'],
    [
      '<p>Offer.</p><aside>Excludes VAT.</aside><footer>Valid until May.</footer>',
      'Offer.\nExcludes VAT.\nValid until May.',
    ],
    ['<?xml version="1.0"?><html><head><title/></head><body><p>Seen.</p></body></html>', 'Seen.'],
  ])

  test('a table in a cell keeps its own columns, and the label of the outer row', async () => {
    const inner = '<table><tr><th>Term<th>Price<tr><td>Day<td>80<tr><td>Week<td>390</table>'
    const text = await textOf(`<table><tr><th>Tool<th>Rates<tr><td>Plough<td>${inner}<tr><td>Rake<td>Free</table>`)
    expect(text).toContain('Tool: Plough; Term: Week; Price: 390.')
  })

  test.each([
    ['<section id="social"><h2>Staff</h2><p>SENTENCE</p></section>', true],
    ['<div class="rating"><p>SENTENCE</p></div>', true],
    ['<div class="author-bio"><p>SENTENCE</p></div>', false],
  ])('a name such as that of %s does not alone make it clutter', async (part, isKept) => {
    const prose = 'The mill grinds rye and spelt for the bakers of the town, as it has done for over two hundred years.'
    const sentence = 'The mill trained twelve apprentices and kept its credit rating during the year.'
    const page = article('Mill', [prose, prose, prose, `</p>${part.replace('SENTENCE', sentence)}<p>`, prose, prose])
    expect((await textOf(page)).includes(sentence)).toBe(isKept)
  })
})
