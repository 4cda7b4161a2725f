import { directTools } from '@scholar-swarm/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith } from '../../test/files.ts'
import { libraryContext } from '../../test/libraryContext.ts'
import { openDocuments } from './openDocuments.ts'

const english = {
  'bees.txt': 'The bees of the valley have made less honey this year, and their keepers are worried by that.',
  'bridge.txt': 'The bridge to the island was opened in May, and it has been busy with traffic from the start.',
}
const german = { 'faehre.txt': 'Die Fähren fahren im Winter nur zweimal am Tag, weil der Hafen oft zugefroren ist.' }
const topics = [/bee|biene/i, /bridge|brücke/i, /ferry|fähre/i]

/** Its model has one dimension for each topic. */
async function open(files, { indexFolder = folderWith(), docs = folderWith(files), stalls = false } = {}) {
  const [embedded, notices] = [[], []]
  let fetched = 0
  async function embed(text) {
    embedded.push(text)
    return Float32Array.from(topics, (topic) => Number(topic.test(text)))
  }
  async function embedder() {
    fetched++
    return stalls ? new Promise(() => {}) : { id: 'topics', embed }
  }
  const library = await openDocuments({ paths: [docs], indexFolder, embedder, ...(stalls && { embeddingWaitMs: 0 }) })
  onTestFinished(() => library.close())
  const tools = directTools(library, { ...libraryContext(), notify: ({ message }) => notices.push(message) })
  const find = async (query, options?) => (await tools.search(query, options)).map(({ source }) => source.id)
  return { prepare: library.prepare, find, embedded, notices, fetched: () => fetched, indexFolder, docs }
}

test('English questions on English sources fetch no model', async () => {
  const { prepare, find, fetched } = await open(english)
  await prepare('When was the bridge opened?')
  expect(await find('When was the bridge opened?')).toEqual(['bridge.txt'])
  expect(fetched()).toBe(0)
  await prepare('Wann wurde die Brücke eröffnet?')
  expect(fetched()).toBe(1)
})

test('a question in another language finds English sources, within its scope', async () => {
  const { find } = await open(english)
  expect(await find('Wann wurde die Brücke eröffnet?')).toEqual(['bridge.txt'])
  expect(await find('Wann wurde die Brücke eröffnet?', { sources: ['bees.txt'] })).toEqual([])
})

test('an English question embeds only the other sources, and they are embedded once', async () => {
  const first = await open({ ...english, ...german })
  const question = 'How often does the ferry sail?'
  expect(await first.find(question)).toEqual(['faehre.txt'])
  expect(first.embedded).toEqual([german['faehre.txt'], question])
  const second = await open({}, first)
  expect(await second.find(question)).toEqual(['faehre.txt'])
  expect(second.embedded).toEqual([question])
})

test('while the model is awaited, other forms of a word are found, and the poster is told', async () => {
  const { find, notices } = await open({ ...english, ...german }, { stalls: true })
  expect(await find('Gibt es noch ein zugefrorenes Meer?')).toEqual(['faehre.txt'])
  expect(notices).toEqual([expect.stringContaining('still being embedded')])
})
