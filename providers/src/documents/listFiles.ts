import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { InputError, type Notice } from '@scholar-swarm/sdk'
import { hiddenName } from '../extract/containers/limits.ts'
import { unreadNotice } from '../extract/describe.ts'
import type { Correction } from '../sources/describeSource.ts'
import { describeFileError } from './readFile.ts'

export type ListedFile = {
  /** Where it is, with links followed. */
  path: string
  /** Its path from the folder that was named, with `/`. */
  name: string
  /** The name of that folder, which tells apart two files of the same `name`. */
  folder: string
  /** Changes whenever the file or its corrections do. */
  stamp: string
  /** `part` is a document's place in the file. What is said of the whole file, with an empty one, holds for all in it. */
  corrections?: (Correction & { part: string })[]
}

const maxFiles = 200_000

/** What lies in an archive or a message is named as if that were a folder. */
export const pathOf = (file: ListedFile, part: string | null) => (part ? `${file.name}/${part}` : file.name)

export function correctionOf({ corrections = [] }: ListedFile, part: string | null): Correction {
  const of = (wanted: string) => corrections.find((each) => each.part === wanted)
  const { part: _, ...fields } = { part, ...of(''), ...of(part ?? '') }
  return fields
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  // A copy or an editor can set the modification time back, but not the change time.
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`
}

export function resolveRoot(
  path: string,
  fix = 'Give --docs the path of a file or folder that exists, or a URL that starts with https://.',
): string {
  try {
    if (path.trim() === '') throw Object.assign(new Error(), { code: 'ENOENT' })
    return realpathSync(path)
  } catch (cause) {
    throw new InputError(`Cannot read "${path}". ${describeFileError(cause)}`, {
      fix,
      cause,
    })
  }
}

/** Every file under the roots once, in a fixed order. */
export function listFiles(roots: readonly string[]): { files: ListedFile[]; notices: Notice[] } {
  const files: ListedFile[] = []
  const notices: Notice[] = []
  const seen = new Set<string>()

  function visit(root: string, path: string, name: string, links: Map<string, string>): void {
    if (seen.has(path)) return
    seen.add(path)
    try {
      const stats = statSync(path)
      if (stats.isFile()) {
        const folder = basename(path === root ? join(root, '..') : root)
        files.push({ path, name: name || basename(path), folder, stamp: stampOf(stats) })
      } else if (!stats.isDirectory()) {
        notices.push(unreadNotice(name || path, 'It is a pipe, socket or device. Save its content to a file.'))
      } else {
        for (const entry of readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
          if (hiddenName.test(entry.name) || files.length > maxFiles) continue
          const child = name ? `${name}/${entry.name}` : entry.name
          if (entry.isSymbolicLink()) links.set(child, join(path, entry.name))
          else visit(root, join(path, entry.name), child, links)
        }
      }
    } catch (error) {
      notices.push(unreadNotice(name || path, describeFileError(error)))
    }
  }

  // What a link may lead to is listed under its own name anyway, so a link only ever needs explaining.
  const links = new Map<string, string>()
  for (const root of roots) visit(root, root, '', links)
  for (const [name, link] of links) {
    try {
      const target = realpathSync(link)
      if (seen.has(target)) continue
      const where = roots.some((root) => target.startsWith(root + sep)) ? 'to a hidden file' : 'out of the folder'
      notices.push(unreadNotice(name, `It is a link that leads ${where}. To include it, name it with --docs.`))
    } catch {
      notices.push(unreadNotice(name, 'It is a link that leads nowhere.'))
    }
  }
  if (files.length > maxFiles) {
    throw new InputError(`There are more than ${maxFiles.toLocaleString('en')} files under --docs.`, {
      fix: 'Name only the folders that bear on the question.',
    })
  }
  return { files, notices }
}
