import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { libraryLimits } from '@scholar-swarm/sdk/libraries'
import { zipSync } from 'fflate'
import { expect, onTestFinished, test, vi } from 'vitest'
import { plainScreen } from '../screen/screen.ts'
import { openService } from '../service/service.ts'
import type { Sources } from '../sources/sources.ts'
import { setupOf } from '../swarm/setup.ts'
import { filesAt } from './incoming.ts'

const file = (name: string, text: string | Uint8Array) => ({ name, content: () => [Buffer.from(text)] })
const signal = new AbortController().signal
const context = { bounty: '0x1', domains: { allow: [], block: [] }, language: 'en', signal, notify() {} }
const found = ({ library }: Sources, query: string) => library.search(query, { limit: 5 }, context)

async function open() {
  const root = mkdtempSync(join(tmpdir(), 'libraries-'))
  const home = join(root, 'home')
  vi.stubEnv('SCHOLAR_SWARM_HOME', home)
  vi.stubEnv('XDG_CACHE_HOME', join(root, 'cache'))
  const stack = new AsyncDisposableStack()
  onTestFinished(async () => {
    await stack.disposeAsync()
    vi.unstubAllEnvs()
    rmSync(root, { recursive: true })
  })
  const service = await openService(stack, { screen: plainScreen(), signal, setup: setupOf({ engine: 'lexical' }) })
  const libraries = service.libraries()
  return {
    ...{ root, service, libraries },
    sourcesOf: async (name: string) =>
      stack.adopt(await service.openSources({ docs: [], search: [], library: libraries.choose(name, []) }), (each) =>
        each.close(),
      ),
    holding: (word: string) =>
      readdirSync(join(home, 'libraries'), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(word))
        .map(({ name }) => name),
  }
}

test('a file replaces the one of its name, or the one that is named, and the old text is not found', async () => {
  const { libraries, sourcesOf } = await open()
  const first = await libraries.add('Fees', [file('fees.md', 'The toll is 5 euros.'), file('empty.txt', '')])
  expect(first).toMatchObject({ created: true, added: ['fees.md', 'empty.txt'] })
  expect(await libraries.add('fees', [file('fees.md', 'The toll is 6 euros.'), file('empty.txt', '')])).toMatchObject({
    name: 'Fees',
    replaced: ['fees.md'],
    unchanged: ['empty.txt'],
  })
  await libraries.add('Fees', [file('fees-mended.md', 'The toll is 7 euros.')], 'fees.md')
  expect((await libraries.show('Fees')).files).toMatchObject([
    { name: 'empty.txt', read: { documentCount: 0, problems: [expect.stringContaining('It is empty')] } },
    { name: 'fees-mended.md', read: { documentCount: 1, problems: [] } },
  ])
  expect(await found(await sourcesOf('Fees'), 'toll')).toMatchObject([{ text: 'The toll is 7 euros.' }])
})

test('a correction is what a question is then served, and makes an earlier answer stale', async () => {
  const { libraries, sourcesOf } = await open()
  await libraries.add('Reports', [file('a 2019.md', 'We sold 40 boats.'), file('b.md', 'We sold 55 boats.')])
  const before = await sourcesOf('Reports')
  await libraries.correct('Reports', 'b.md', { subject: 'Corvane Marine', period: '2021', title: 'Yearbook' })
  await libraries.correct('Reports', 'a 2019.md', { period: '' })
  const after = await sourcesOf('Reports')
  expect(await after.library.sources('How many boats did Corvane Marine sell in 2021?', context)).toMatchObject([
    { id: 'b.md', subject: 'Corvane Marine', period: '2021', title: 'Yearbook' },
  ])
  expect(after.fingerprint).not.toBe(before.fingerprint)

  const described = async () => (await libraries.show('Reports')).files.map(({ read }) => read?.documents[0])
  expect((await described())[0]).not.toHaveProperty('period')
  await libraries.correct('Reports', 'a 2019.md', { period: null })
  await libraries.add('Reports', [file('b.md', 'We sold 56 boats.')])
  expect(await described()).toMatchObject([
    { period: '2019', corrected: [] },
    { period: '2021', corrected: ['title', 'subject', 'period'] },
  ])
  await expect(libraries.correct('Reports', 'b.md', { period: '2021-13' })).rejects.toThrow('period: Write it as 2024')
})

test('a document within an archive is corrected by itself', async () => {
  const { libraries } = await open()
  const zip = zipSync({ 'one.md': Buffer.from('We sold 1 boat.'), 'two.md': Buffer.from('We sold 2 boats.') })
  await libraries.add('Zipped', [file('all.zip', zip)])
  await libraries.correct('Zipped', 'all.zip/two.md', { subject: 'Corvane' })
  const documents = (await libraries.show('Zipped')).files[0]?.read?.documents
  expect(documents?.map(({ subject }) => subject)).toEqual([undefined, 'Corvane'])
  await expect(libraries.correct('Zipped', 'all.zip/three.md', { subject: 'X' })).rejects.toThrow('has no file')
})

test('open sources keep their text while the library changes, and its deletion then leaves nothing', async () => {
  const { libraries, sourcesOf, holding } = await open()
  await libraries.add('Canals', [file('zanzibar.md', 'The Quillon canal opened in 1802.')])
  const sources = await sourcesOf('Canals')
  await libraries.remove('Canals', ['zanzibar.md'])
  await expect(sourcesOf('Canals')).rejects.toThrow('The library "Canals" is empty.')
  expect(await found(sources, 'canal')).toMatchObject([{ text: 'The Quillon canal opened in 1802.' }])
  await expect(libraries.delete('Canals')).rejects.toThrow('is in use')
  const copies = () => holding('Quillon').filter((name) => name.endsWith('.md'))
  expect(copies()).toHaveLength(1)
  await sources.close()
  expect(copies()).toEqual([])
  await libraries.delete('Canals')
  expect(['Quillon', 'quillon', 'zanzibar', 'Canals'].flatMap(holding)).toEqual([])
  await expect(libraries.show('Canals')).rejects.toThrow('There is no library "Canals".')
})

test('files of one name in two folders both stay, and each is later replaced by itself', async () => {
  const { libraries, root } = await open()
  for (const folder of ['acme', 'bolt']) {
    mkdirSync(join(root, folder))
    writeFileSync(join(root, folder, '2019.md'), `A year at ${folder}.`)
  }
  const add = (...paths: string[]) => libraries.add('Years', filesAt(paths.map((path) => join(root, path))).files)
  expect((await add('acme', 'bolt')).added).toEqual(['acme/2019.md', 'bolt/2019.md'])
  writeFileSync(join(root, 'bolt', '2019.md'), 'A better year.')
  expect(await add('bolt/2019.md')).toMatchObject({ added: [], replaced: ['bolt/2019.md'] })
})

test('names are labels, and what is past a limit is refused whole', async () => {
  const { libraries, holding } = await open()
  expect((await libraries.add('Odd', [file('../../__proto__', 'Text.')])).added).toEqual(['__proto__'])
  await expect(libraries.add('../up', [])).rejects.toThrow('no slash')
  await expect(libraries.add('Odd', [file('a.md', 'Stray.'), file('a.md', 'Two.')])).rejects.toThrow('Two of the files')

  const usual = { ...libraryLimits }
  onTestFinished(() => void Object.assign(libraryLimits, usual))
  Object.assign(libraryLimits, { libraries: 1, files: 2, fileBytes: 10, bytes: 20 })
  const refusalOf = (name: string, ...texts: string[]) =>
    libraries
      .add(
        name,
        texts.map((text, at) => file(`${at}.md`, text)),
      )
      .catch(({ message }) => message)
  expect(await refusalOf('Odd', 'Stray.', 'Eleven long')).toContain('1.md is over')
  expect(await refusalOf('Odd', 'Stray.', 'B.')).toBe('A library holds at most 2 files.')
  expect(await refusalOf('Odd', 'Stray one.', 'Stray two.')).toContain('Libraries hold at most')
  expect(await refusalOf('Other', 'Stray.')).toBe('There are 1 libraries already.')
  expect([libraries.list(), holding('Stray')]).toMatchObject([[{ name: 'Odd', fileCount: 1 }], []])
})
