import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { SwarmError } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { buildOnce } from '../downloads/cache.ts'
import { fetchPackage, type Installation, whyNotFetched } from '../downloads/packages.ts'
import { type Family, familiesFor } from './fontPackages.ts'
import { openTypst } from './typst.ts'

export type Font = { family: string; faces: Buffer[] }

/** `coverage` is the lengths of runs of code points, which are by turns absent and present. */
const infoSchema = z.object({ info: z.tuple([z.object({ family: z.string(), coverage: z.array(z.int()) })]) })

function covers(coverage: number[], character: string): boolean {
  let left = character.codePointAt(0) ?? 0
  const run = coverage.findIndex((length) => {
    left -= length
    return left < 0
  })
  return run % 2 === 1
}

async function filesOf(wanted: Family, installation: Installation): Promise<string[]> {
  const folder = join(installation.cacheFolder, 'fonts', `${basename(wanted.name)}-${wanted.version}`)
  await buildOnce(folder, (draft) => fetchPackage(wanted, 'its font', draft, installation)).catch((error) => {
    const [cause, fix] = whyNotFetched(error)
    throw new SwarmError(`It needs a font, and ${wanted.name}@${wanted.version} could not be fetched (${cause}).`, {
      fix: `${fix}, or export it as .docx or .html.`,
    })
  })
  return wanted.files.map((file) => join(folder, basename(file)))
}

/**
 * Fonts that between them have every letter of a text. None is the system's. PDF.js brings one for most Latin, Greek
 * and Cyrillic, and others are fetched into the cache when they are first needed.
 */
export async function fontsFor(text: string, language: string, installation: Installation): Promise<Font[]> {
  const typst = await openTypst()
  let lacking = [...new Set(text.replace(/[\s\p{C}\p{DI}]/gu, ''))]
  async function open(paths: string[]): Promise<Font> {
    const faces = await Promise.all(paths.map((path) => readFile(path)))
    const [{ family, coverage }] = infoSchema.parse(typst.get_font_info(faces[0] ?? new Uint8Array())).info
    lacking = lacking.filter((character) => !covers(coverage, character))
    return { family, faces }
  }

  const { resolve } = createRequire(import.meta.url)
  const fonts = [
    await open(['Regular', 'Bold'].map((face) => resolve(`pdfjs-dist/standard_fonts/LiberationSans-${face}.ttf`))),
  ]
  for (const family of familiesFor(text, language))
    if (family.serves.test(lacking.join(''))) fonts.push(await open(await filesOf(family, installation)))
  const letters = lacking.filter((character) => /\p{L}/u.test(character))
  if (letters.length === 0) return fonts
  throw new SwarmError(`This release has no font for some of its letters, such as ${letters.slice(0, 5).join(' ')}.`, {
    fix: "Export it as .docx or .html, which use the reader's fonts.",
  })
}
