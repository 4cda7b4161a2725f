// Nothing built is shipped, so the web app is bundled when `serve` first starts, and kept in the home.
import { hash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'
import { homeFolder, replaceFile } from '@scholar-swarm/host'

const root = fileURLToPath(new URL('../../../', import.meta.url))
const source = join(root, 'web/src')
/** An installed package has no workspace links. */
const sdkEntries: Record<string, string> = JSON.parse(readFileSync(join(root, 'sdk/package.json'), 'utf8')).exports
const alias = Object.fromEntries(
  Object.entries(sdkEntries).map(([entry, file]) => [posix.join('@scholar-swarm/sdk', entry), join(root, 'sdk', file)]),
)

type Built = { script: string; style: string }

function fingerprint(): string {
  const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).map((file) => join(source, file))
  const stamps = [...files, ...Object.values(alias), join(root, 'package.json')].map(
    (file) => `${file} ${statSync(file).ctimeMs}`,
  )
  return hash('sha256', stamps.join('\n'))
}

async function build(): Promise<Built> {
  const esbuild = await import('esbuild')
  const { outputFiles } = await esbuild.build({
    entryPoints: [join(source, 'main.tsx'), join(source, 'styles/index.css')],
    absWorkingDir: root,
    outdir: 'memory',
    write: false,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    tsconfigRaw: {},
    alias,
  })
  await esbuild.stop()
  const textOf = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? ''
  return { script: textOf('.js'), style: textOf('.css') }
}

function readCache(path: string, stamp: string): Built | undefined {
  try {
    const cached: Built & { stamp: string } = existsSync(path) && JSON.parse(readFileSync(path, 'utf8'))
    return cached.stamp === stamp ? cached : undefined
  } catch {
    return undefined
  }
}

export type WebApp = { page: string; assets: Record<string, { type: string; text: string }> }

export async function loadWebApp(): Promise<WebApp> {
  const path = join(homeFolder(), 'gateway', 'app.json')
  const stamp = fingerprint()
  let built = readCache(path, stamp)
  if (!built) {
    built = await build()
    replaceFile(path, JSON.stringify({ stamp, ...built }))
  }
  const read = (name: string) => readFileSync(join(source, name), 'utf8')
  return {
    page: read('index.html'),
    assets: {
      '/app.js': { type: 'text/javascript', text: built.script },
      '/app.css': { type: 'text/css', text: built.style },
      '/icon.svg': { type: 'image/svg+xml', text: read('icon.svg') },
    },
  }
}
