// Office files from their parts, and what is read in them.
import { readFileSync } from 'node:fs'
import cfb from 'cfb'
import { parseCompound } from '../src/extract/office/binary/compound.ts'
import { parseOffice } from '../src/extract/office/office.ts'
import { parseRtf } from '../src/extract/office/rtf/rtf.ts'
import { cutPassages } from '../src/extract/passages.ts'
import { binaryFormat } from '../src/extract/signature.ts'
import { office, relations } from './files.ts'

/** One of the files that LibreOffice saved from the sources beside them. */
export const fixture = (name) => readFileSync(new URL(`fixtures/office/${name}`, import.meta.url))

/** Reads a file in this process, which is quicker than `extract`. */
export async function read(content) {
  const bytes = Buffer.from(content)
  const parse = { zip: parseOffice, compound: parseCompound, rtf: parseRtf }[binaryFormat(bytes)]
  const { blocks, warnings, title } = await parse(bytes)
  const passages = cutPassages(blocks)
  return { title, warnings, passages, lines: passages.flatMap(({ text }) => text.split('\n')) }
}

export const linesOf = async (content) => (await read(content)).lines

/** A file whose main part refers to others, each `[type, xml]`, by the ids `r0`, `r1` and so on. */
export function withParts(main, xml, parts = [], more = {}) {
  const [folder, name] = main.split('/')
  return office(main, {
    [main]: xml,
    [`${folder}/_rels/${name}.rels`]: relations(parts.map(([type], at) => [type, `${at}.xml`])),
    ...Object.fromEntries(parts.map(([, part], at) => [`${folder}/${at}.xml`, part])),
    ...more,
  })
}

/** A file of the older kind, from its streams by name. */
export function compound(streams) {
  const container = cfb.utils.cfb_new()
  for (const [name, bytes] of Object.entries(streams)) cfb.utils.cfb_add(container, name, bytes)
  return cfb.write(container, { type: 'buffer' })
}

export function streamsOf(bytes) {
  const entries = cfb.parse(bytes).FileIndex.filter(({ type }) => type === 2)
  return Object.fromEntries(entries.map(({ name, content }) => [name, Buffer.from(content)]))
}
