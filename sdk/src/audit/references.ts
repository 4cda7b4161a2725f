import { bibtexAuthors } from '../report/bibtex.ts'
import { linkOf } from '../report/outline.ts'
import { type Audit, check } from './checks.ts'
import type { Bundle } from './files.ts'

const path = 'references.bib'

type Source = { id: string; uri: string; title: string; publishedAt?: string; authors?: string[] }
type Cited = {
  claims: readonly { id: string; source: Source; calculation?: { operands: readonly { source: Source }[] } }[]
  report: { sentences: readonly { claims: readonly string[] }[] }
}

/** Letters and digits alone, so that it does not matter how signs were escaped. */
const bare = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '')

function describes(values: string[], source: Source): boolean {
  const known = [
    ...Object.values(source),
    linkOf(source),
    source.publishedAt?.slice(0, 4),
    bibtexAuthors(source.authors)?.join(' and '),
  ]
  const texts = known.flatMap((value) => (typeof value === 'string' ? bare(value) : []))
  return values.includes(bare(source.title || source.id)) && values.every((value) => texts.includes(value))
}

/** Each entry must hold only what is known of one source, and each source that a sentence rests on must have one. */
export function checkReferences(signed: Bundle, { claims, report }: Cited, audit: Audit): void {
  const text = Buffer.from(signed.get(path) ?? []).toString()
  const entries = text
    .replace(/^%.*/gm, '')
    .replace(/\\text(?:backslash|braceleft|braceright|asciitilde|asciicircum)\{\}/g, '')
    .split(/^@misc\{[\w-]*,$/m)
    .map((entry) =>
      entry
        .split('\n')
        .filter(bare)
        .map((field) => bare(field.replace(/^ *\w+ = /, ''))),
    )
    .filter(({ length }) => length > 0)
  const places = claims.flatMap(({ id, source, calculation }) =>
    (calculation?.operands ?? [{ source }]).map((each) => ({ id, source: each.source })),
  )
  const cited = places.filter(({ id }) => report.sentences.some((sentence) => sentence.claims.includes(id)))
  check(audit, (fault) => {
    if (!signed.has(path)) fault('It is missing.', path)
    else if (!entries.every((entry) => places.some(({ source }) => describes(entry, source))))
      fault('It has an entry that is not of any source in the evidence.', path)
    else {
      const lacking = cited.find(({ source: { id } }) =>
        places.every(({ source }) => source.id !== id || !entries.some((entry) => describes(entry, source))),
      )
      if (lacking) fault(`It lacks the source of claim ${lacking.id}.`, path)
    }
    return `${path} lists the sources as they were sealed.`
  })
}
