import { expect, test } from 'vitest'
import { drawnPdf, text } from '../../test/drawnPdf.ts'
import { describeSource } from '../sources/describeSource.ts'
import { doiIn } from './citation.ts'
import { parseHtml } from './html/html.ts'
import { cutPassages } from './passages.ts'
import { parsePdf } from './pdf/pdf.ts'

async function factsOf(parsing) {
  const { blocks, ...metadata } = await parsing
  const { authors, doi, publishedAt } = describeSource({ ...metadata, passages: cutPassages(blocks) }, 'paper').facts
  return { authors, doi, publishedAt }
}

const title = text('Tides in narrow harbours', 150, 100, { size: 18 })
const abstract = [
  text('Abstract', 50, 200, { font: 'Bold' }),
  text('We measure the tides, as in doi.org/10.1000/other.', 50, 220),
]
const names = [
  text('Ida M. Holm', 150, 130, { size: 12 }),
  text('1,2', 217, 126, { size: 8 }),
  text(', Jan van der Berg and Li Wei', 229, 130, { size: 12 }),
  text('Ulvsby University', 150, 145, { size: 12 }),
  text('North Harbour', 150, 160, { size: 12 }),
]
const authors = ['Ida M. Holm', 'Jan van der Berg', 'Li Wei']
const made = '/CreationDate (D:20240131120000Z)'

test('a paper’s first page gives its authors, year and DOI', async () => {
  const footer = [
    text('https://doi.org/10.1000/tide.7', 50, 780, { size: 8 }),
    text('Copyright 2019 The Authors', 50, 790, { size: 8 }),
  ]
  const file = drawnPdf([[title, names, abstract, footer]], { info: `${made} /Author (Template Maker)` })
  expect(await factsOf(parsePdf(file))).toEqual({ authors, doi: '10.1000/tide.7', publishedAt: '2019' })
})

test('so do its properties, but no DOI that it only cites', async () => {
  const info = `${made} /Author (Holm, Ida; Berg, Jan van der; Wei, Li)`
  expect(await factsOf(parsePdf(drawnPdf([[title, names, abstract]], { info })))).toEqual({
    authors: ['Ida Holm', 'Jan van der Berg', 'Li Wei'],
    publishedAt: '2024-01-31',
  })
  const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description><prism:doi>10.1000/tide.8</prism:doi>
    <prism:coverDate>2018-06-01</prism:coverDate></rdf:Description></rdf:RDF></x:xmpmeta>`
  expect(await factsOf(parsePdf(drawnPdf([[title, names]], { xmp })))).toEqual({
    authors,
    doi: '10.1000/tide.8',
    publishedAt: '2018-06-01',
  })
})

test('the names under a title that is no paper’s are not its authors', async () => {
  expect((await factsOf(parsePdf(drawnPdf([[title, names]])))).authors).toBeUndefined()
})

test.each([
  [
    ['citation_author', 'Holm, Ida'],
    ['citation_author', 'Li Wei'],
    ['citation_doi', '10.1000/tide.7'],
    ['citation_publication_date', '2019/6/1'],
  ],
  [
    ['DC.Creator', 'Ida Holm'],
    ['DC.Creator', 'Li Wei'],
    ['DC.Identifier', 'doi:10.1000/tide.7'],
    ['DC.Date', '2019-06-01'],
  ],
])('a page’s tags give them: %j', async (...tags) => {
  const head = tags.map(([name, content]) => `<meta name="${name}" content="${content}">`).join('')
  expect(
    await factsOf(parseHtml(`<html><head>${head}</head><body><p>We measure the tides.</p></body></html>`)),
  ).toEqual({
    authors: ['Ida Holm', 'Li Wei'],
    doi: '10.1000/tide.7',
    publishedAt: '2019-06-01',
  })
})

test.each([
  ['(see doi:10.1000/a.b).', '10.1000/a.b'],
  ['DOI 10.1016/S0140-6736(20)30183-5.', '10.1016/S0140-6736(20)30183-5'],
  ['https://doi.org/10.1145/nnnnnnn.nnnnnnn', undefined],
])('the DOI in %s', (line, doi) => {
  expect(doiIn(line)).toBe(doi)
})
