import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { type Bundle, InputError, messageOf } from '@scholar-swarm/sdk'

export const bundleEntries = ['manifest.json', 'report.md', 'report.html', 'references.bib', 'result.json', 'evidence']
const limits = { files: 10_000, bytes: 512 * 1024 * 1024 }

/** Refuses files of these sizes, before any is read. */
export function checkBundleSize(place: string, sizes: number[]): void {
  if (sizes.length <= limits.files && sizes.reduce((sum, size) => sum + size, 0) <= limits.bytes) return
  throw new InputError(`${place} is too large to be a bundle.`, {
    fix: `A bundle has at most ${limits.files} files and 512 MiB.`,
  })
}

function holdsBundle(folder: string): boolean {
  return existsSync(join(folder, 'manifest.json')) && existsSync(join(folder, 'evidence/record.json'))
}

/** Refuses, before any money moves, a folder that cannot be written or where the user's own files would be lost. */
export function checkOutFolder(folder: string): void {
  let nearest = resolve(folder)
  while (!existsSync(nearest)) nearest = dirname(nearest)
  try {
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is a file`)
    accessSync(nearest, constants.W_OK)
  } catch (cause) {
    throw new InputError(`--out ${folder} cannot be written: ${messageOf(cause)}.`, {
      fix: 'Name a folder that you can write to.',
      cause,
    })
  }
  const inTheWay = holdsBundle(folder) ? undefined : bundleEntries.find((entry) => existsSync(join(folder, entry)))
  if (inTheWay)
    throw new InputError(`--out ${folder} already has a ${inTheWay} that is not part of a bundle.`, {
      fix: 'Name a new folder.',
    })
}

/** Replaces the bundle that was there. The manifest goes last, so a folder that has one is whole. */
export function writeBundle(folder: string, bundle: Bundle): void {
  if (holdsBundle(folder))
    for (const entry of bundleEntries) rmSync(join(folder, entry), { recursive: true, force: true })
  const files = [...bundle].sort(([a], [b]) => Number(a === 'manifest.json') - Number(b === 'manifest.json'))
  for (const parent of new Set(files.map(([path]) => dirname(join(folder, path)))))
    mkdirSync(parent, { recursive: true })
  for (const [path, bytes] of files) writeFileSync(join(folder, path), bytes)
}

/** Reads what a bundle is made of, and leaves anything else in the folder alone. Links are not followed. */
export function readBundle(folder: string): Bundle {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${folder} is not a folder.`, { fix: 'Name the folder that --out wrote.' })
  }
  const top = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => bundleEntries.includes(name))
  if (top.length === 0) throw new InputError(`${folder} holds no bundle.`, { fix: 'Name the folder that --out wrote.' })
  const paths = top
    .flatMap((entry) =>
      entry.isDirectory() ? readdirSync(join(folder, entry.name), { withFileTypes: true, recursive: true }) : entry,
    )
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
  checkBundleSize(
    folder,
    paths.map((path) => statSync(path).size),
  )
  return new Map(paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path)]))
}
