import { maxPassageLength } from '@scholar-swarm/sdk'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { cutPassages } from './passages.ts'

test('keeps the path of headings, and never crosses a heading or a page', () => {
  const blocks = [
    { text: 'Storage', level: 1 },
    { text: 'Batteries', level: 2 },
    { text: 'One.', page: 1 },
    { text: 'Two.', page: 1 },
    { text: 'Three.', page: 2 },
    { text: 'See also', level: 2 },
    { text: 'Dams', level: 2 },
    { text: 'Four.', page: 2 },
  ]
  expect(cutPassages(blocks)).toEqual([
    { text: 'One.\nTwo.', heading: 'Storage > Batteries', page: 1 },
    { text: 'Three.', heading: 'Storage > Batteries', page: 2 },
    { text: 'Four.', heading: 'Storage > Dams', page: 2 },
  ])
})

test('keeps a key figure that is set as a heading', () => {
  const blocks = [{ text: 'Revenue rose 12%', level: 1 }, { text: 'Outlook', level: 1 }, { text: 'Good.' }]
  expect(cutPassages(blocks).map(({ text }) => text)).toEqual(['Revenue rose 12%', 'Good.'])
})

test.each([
  'Dr. Smith of the U.S. Navy measured 3.5 MW at St. Ives in May. ',
  '抽水蓄能是目前最常用的大规模储能方式。',
])('cuts a long paragraph between its sentences: %s', (sentence) => {
  const passages = cutPassages([{ text: sentence.repeat(200) }])
  expect(passages.length).toBeGreaterThan(2)
  for (const { text } of passages) expect(text.replaceAll(sentence.trim(), '').trim()).toBe('')
})

test('loses nothing and keeps to the limit, whatever the text', () => {
  const piece = fc.tuple(fc.constantFrom('word ', 'End. ', '😀', 'x', '水', 'a; ', ' '), fc.nat(1500))
  fc.assert(
    fc.property(fc.array(fc.array(piece, { maxLength: 5 }), { maxLength: 4 }), (paragraphs) => {
      const blocks = paragraphs.map((pieces) => ({ text: pieces.map(([text, times]) => text.repeat(times)).join('') }))
      const texts = cutPassages(blocks).map(({ text }) => text)
      expect(texts.every((text) => text.length > 0 && text.length <= maxPassageLength && text.isWellFormed())).toBe(
        true,
      )
      expect(texts.join('').replace(/\s/g, '')).toBe(blocks.map(({ text }) => text.replace(/\s/g, '')).join(''))
    }),
  )
})
