import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { builtinModules } from 'node:module'
import { dirname, join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, stop } from 'esbuild'

const entries = ['cli/src/main.ts', 'host/src/entry/index.ts', 'host/src/entry/testing/index.ts']

const builtin = new RegExp(`^(node:.+|${builtinModules.join('|')})$`)
/** Marks a library that stays outside the bundle. */
const outside = 'outside:'

/** Such a script needs no decoding, and half the memory. A backslash before one of these characters meant nothing. */
const inAscii = (text) =>
  text.replace(/\\\\|\\?([\x80-\uffff])/g, (pair, unit) =>
    unit ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}` : pair,
  )

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

/**
 * Bundles the command line, the SDK and each `*.process.ts` into scripts in `draft`, which will become `folder`.
 * A module in a script runs only once it is imported.
 */
export async function bundle({ root, files, draft, folder }) {
  const ours = new Set(files)
  const urlOf = (path) => JSON.stringify(pathToFileURL(path).href)
  const nameOf = (source) => relative(root, source).replaceAll('\\', '/').replace(/\.ts$/, '')
  const processes = files.filter((file) => file.endsWith('.process.ts'))
  // The host's processes may run a user's role, which must get the same SDK as they have. The others need far less.
  const scriptOf = (file) => (processes.includes(file) && !nameOf(file).startsWith('host/') ? nameOf(file) : 'bundle')
  const all = [...entries.map((entry) => join(root, entry)), ...processes]
  const importerOf = (file) => `${JSON.stringify(nameOf(file))}: () => import(${JSON.stringify(file)})`

  const plugin = {
    name: 'scholar-swarm',
    setup(esbuild) {
      esbuild.onResolve({ filter: /^script:/ }, ({ path }) => ({
        path: path.slice('script:'.length),
        namespace: 'script',
      }))
      esbuild.onLoad({ filter: /./, namespace: 'script' }, ({ path }) => ({
        contents: `__entries = { ${all.filter((file) => scriptOf(file) === path).map(importerOf)} }`,
        resolveDir: root,
      }))
      // An installed package has no workspace links.
      esbuild.onResolve({ filter: /^@scholar-swarm\// }, ({ path }) => {
        const [, name, ...rest] = path.split('/')
        const { exports } = JSON.parse(readFileSync(join(root, name, 'package.json'), 'utf8'))
        return { path: join(root, name, exports[['.', ...rest].join('/')]) }
      })
      // A script cannot import, and each of Node's modules is then loaded only by code that runs.
      esbuild.onResolve({ filter: builtin }, ({ path, kind }) =>
        kind === 'require-call' ? undefined : { path, namespace: 'builtin' },
      )
      esbuild.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
        contents: `module.exports = process.getBuiltinModule('${path}')`,
      }))
      // Zod's messages in fifty other languages would be the largest part of it.
      esbuild.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
        contents: "export { default as en } from './en.js'",
      }))
      // A library that is loaded lazily is a heavy one, often with files of its own. It runs from where it is installed.
      esbuild.onResolve({ filter: /^[@a-z]/ }, async ({ path, kind, importer, resolveDir }) => {
        if (kind !== 'dynamic-import' || !ours.has(importer)) return undefined
        const found = await esbuild.resolve(path, { kind: 'import-statement', resolveDir })
        return { path: outside + (found.path ? pathToFileURL(found.path).href : path), external: true }
      })
      // `import.meta.url` keeps meaning the source file, except where it locates a process's entry.
      esbuild.onLoad({ filter: /\.ts$|packagedNode\.js$/ }, ({ path }) => ({
        loader: 'ts',
        contents: readFileSync(path, 'utf8')
          .replace(
            /new URL\('([^']+\.process\.ts)', import\.meta\.url\)/g,
            (_, entry) => `new URL(${urlOf(join(folder, `${nameOf(resolve(dirname(path), entry))}.mjs`))})`,
          )
          .replaceAll('import.meta.url', () => urlOf(path))
          // A script cannot import a file either, and only one that is named outright is in the bundle.
          .replace(/\bawait import\((?!\s*')/g, 'await __import('),
      }))
    },
  }

  const { outputFiles } = await build({
    entryPoints: [...new Set(all.map(scriptOf))].map((name) => ({ in: `script:${name}`, out: name })),
    outdir: draft,
    write: false,
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node24',
    minifyWhitespace: true,
    legalComments: 'none',
    tsconfigRaw: {},
    logLevel: 'error',
    // esbuild then escapes all that is not ASCII, except in regular expressions.
    supported: { 'template-literal': false },
    define: { 'import.meta.url': '__url' },
    // load.js gives the arguments. CommonJS libraries call `require` for Node's own modules.
    banner: { js: "(function (require, __url, __import) { 'use strict'; let __entries;" },
    footer: { js: 'return __entries })' },
    plugins: [plugin],
  }).finally(stop)

  for (const { path, text } of outputFiles) write(path, inAscii(text.replaceAll(`import("${outside}`, '__import("')))
  copyFileSync(join(root, 'bin/load.js'), join(draft, 'load.mjs'))
  for (const file of processes) {
    const call = `load('${scriptOf(file)}', '${nameOf(file)}', process.argv[2])`
    write(
      join(draft, `${nameOf(file)}.mjs`),
      `import { load } from ${urlOf(join(folder, 'load.mjs'))}\nawait ${call}\n`,
    )
  }
}
