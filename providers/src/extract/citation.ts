// How a paper is cited: its authors and its DOI, wherever they are found.
import { maxAuthors } from '@scholar-swarm/sdk'
import { cleanLine } from './clean.ts'

export type Citation = { authors?: string[]; doi?: string }

/** The first DOI in a text, without the punctuation of the sentence around it. */
export function doiIn(text: string | undefined): string | undefined {
  const [found] = /\b10\.\d{4,9}\/[!#-[\]-_a-z~]+/.exec(text?.replace(/%2F/gi, '/') ?? '') ?? []
  const bare = found?.replace(/[.,;:']+$/, '')
  const doi = bare && !/[(<[]/.test(bare) ? bare.replace(/[)>\]].*/, '') : bare
  // A template leaves a place for it.
  return doi && doi.length <= 200 && !/\/$|x{4}|n{4}/i.test(doi) ? doi : undefined
}

/** "Curie, Marie" is Marie Curie. */
function inSpokenOrder(name: string): string {
  const [family, given, ...more] = name.split(/ ?, ?/)
  return given && more.length === 0 && !/^(?:jr|sr|inc|ltd|i+)\.?$/i.test(given) ? `${given} ${family}` : name
}

export function authorList(names: readonly string[]): string[] | undefined {
  const clean = names
    .map((name) => inSpokenOrder(cleanLine(name)))
    .filter((name) => /\p{L}/u.test(name) && name.length <= 100)
  return clean.length > 0 ? [...new Set(clean)].slice(0, maxAuthors) : undefined
}
