import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { readBundle } from '@scholar-swarm/host'
import { bundleAt, exportBundle } from '@scholar-swarm/host/audit'
import { gunzipSync, zipSync } from 'fflate'
import { afterAll, expect, test } from 'vitest'
import { exportReport } from '../src/commands/export.ts'

const folder = mkdtempSync(join(tmpdir(), 'export-'))
afterAll(() => rmSync(folder, { recursive: true }))
const { signal } = new AbortController()
const fixture = (name) => fileURLToPath(new URL(`./fixtures/v1/${name}`, import.meta.url))

async function exported(place, name, flags = {}) {
  await exportReport(place, { to: join(folder, name), ...flags }, signal)
  return readFileSync(join(folder, name))
}

const files = (prefix = '') =>
  Object.fromEntries([...readBundle(fixture('report'))].map(([path, bytes]) => [prefix + path, bytes]))

function zipOf(entries, alter = (bytes) => bytes) {
  const path = join(folder, 'bundle.zip')
  writeFileSync(path, alter(Buffer.from(zipSync(entries))))
  return path
}

test('a contest of version 1 is exported', async () => {
  expect(`${await exported(fixture('contest'), 'contest.CSV')}`).toMatch(/^\ufeff.*,/)
})

test('every bundle of version 1 is exported, with no quote or passage that its Markdown lacks', async () => {
  const stored = JSON.parse(`${Buffer.from(gunzipSync(readFileSync(fixture('bundles.json.gz'))))}`)
  let unshown = 0
  for (const texts of Object.values(stored)) {
    const bundle = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]))
    const page = `${await exportBundle(bundle, 'html', { signal })}`
    const { claims = [] } = JSON.parse(texts['result.json'])
    const hidden = claims
      .flatMap(({ quote, context }) => [quote, context?.text ?? ''])
      .filter((text) => !texts['report.md'].includes(text))
    expect(hidden.filter((text) => page.includes(text))).toEqual([])
    unshown += hidden.length
  }
  expect(unshown).toBeGreaterThan(0)
})

test('bad input is refused, and nothing is written', async () => {
  const copy = join(folder, 'copy')
  cpSync(fixture('report'), copy, { recursive: true })
  await expect(exported(copy, 'a.txt')).rejects.toThrow('does not end in a format')
  await expect(exported(copy, 'none/a.md')).rejects.toThrow('no such folder')
  await expect(exported(copy, 'a.csv')).rejects.toThrow('has 0 tables')
  await expect(exported(copy, 'copy/report.html')).rejects.toThrow('one of the signed files')
  writeFileSync(join(copy, 'report.md'), 'Changed.')
  await expect(exported(copy, 'a.md')).rejects.toThrow('not sound')
  expect(existsSync(join(folder, 'a.md'))).toBe(false)
})

test('a zip gives its bundle, from its top or from a folder, and nothing else', async () => {
  for (const prefix of ['', 'sent/out/']) {
    const bundle = await bundleAt(zipOf({ ...files(prefix), '../notes.txt': Buffer.from('x') }), {}, signal)
    expect([...bundle.keys()]).toEqual(Object.keys(files()))
  }
})

test('a zip that is too large, lies about a size or names a file twice is refused', async () => {
  const open = (...made) => bundleAt(zipOf(...made), {}, signal)
  const claiming = (size) => (bytes) => {
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24)
    return bytes
  }
  await expect(open(files(), claiming(2 ** 30))).rejects.toThrow('too large')
  await expect(open({ 'manifest.json': Buffer.alloc(2 ** 22) }, claiming(10))).rejects.toThrow('cannot be unpacked')
  await expect(open({ ...files(), '../Report.md': Buffer.from('x') })).rejects.toThrow('more than once')
  await expect(open({ ...files('a/'), ...files('b/') })).rejects.toThrow('more than one bundle')
  await expect(open({}, () => Buffer.from('words'))).rejects.toThrow('cannot be read as a zip')
})
