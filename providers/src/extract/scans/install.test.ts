import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/files.ts'
import { serve } from '../../../test/site.ts'
import { install } from './install.ts'
import { core, languages } from './packages.ts'

const manifest = { name: 'letters', version: '1.0.0', scripts: { postinstall: 'exit 1' } }

async function registry() {
  const source = folderWith({
    'package/package.json': JSON.stringify(manifest),
    'package/data/a.txt': 'A',
    'package/b.txt': 'B',
  })
  const tarball = execFileSync('tar', ['-czf', '-', 'package'], { cwd: source })
  const server = await serve(({ url }, response) => {
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${url.origin}/letters/-/letters-1.0.0.tgz` } } }
    response.end(url.pathname.endsWith('.tgz') ? tarball : JSON.stringify({ name: 'letters', versions }))
  })
  const env = {
    PATH: process.env.PATH,
    HOME: folderWith(),
    npm_config_registry: server.url,
    npm_config_noproxy: '127.0.0.1',
    npm_config_update_notifier: 'false',
  }
  const wanted = { ...manifest, integrity: `sha512-${hash('sha512', tarball, 'base64')}`, files: ['data/a.txt'] }
  return { server, wanted, installation: { cacheFolder: folderWith(), env } }
}

test('fetches a package once, runs none of its scripts, and says so', async () => {
  const { server, wanted, installation } = await registry()
  const steps = []
  const path = await install(wanted, { ...installation, onProgress: (doing) => steps.push(doing) })
  server.close()
  expect(await install(wanted, installation)).toBe(path)
  expect([readFileSync(path, 'utf8'), steps]).toEqual(['A', ['Fetching letters for OCR. This happens once.']])
})

test('keeps nothing that differs from the pinned hash', async () => {
  const { wanted, installation } = await registry()
  await expect(install({ ...wanted, integrity: core.integrity }, installation)).rejects.toThrow('other bytes')
  expect(readdirSync(join(installation.cacheFolder, 'ocr'))).toEqual([])
})

test('names the cause and the fix when the registry is out of reach', async () => {
  const { server, wanted, installation } = await registry()
  server.close()
  await expect(install(wanted, installation)).rejects.toMatchObject({
    message: 'It needs OCR, and letters@1.0.0 could not be fetched (ECONNREFUSED).',
    fix: expect.stringContaining('registry in reach'),
    isTransient: true,
  })
})

test('users fetch the very packages that the tests run on', () => {
  const lockfile = readFileSync(new URL('../../../../pnpm-lock.yaml', import.meta.url), 'utf8')
  for (const { integrity } of [core, languages.get('en')]) expect(lockfile).toContain(integrity)
})
