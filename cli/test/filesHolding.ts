import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'

/** Searches every byte and name under a folder, in any case. Each hit is a path and the text that was found. */
export function filesHolding(folder: string, texts: string[]): string[] {
  const fold = (bytes) => Buffer.from(bytes).toString('latin1').toLowerCase()
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) => {
      const path = relative(folder, join(parentPath, name))
      const all = fold(path) + fold(readFileSync(join(folder, path)))
      return texts.filter((text) => all.includes(fold(text))).map((text) => `${path}: ${text}`)
    })
}
