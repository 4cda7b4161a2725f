import { maxAuthors } from '../evidence/source.ts'
import { linkOf, outlineOf, plainLine } from './outline.ts'
import type { Findings } from './result.ts'

// BibTeX counts braces even after a backslash, so they are spelt out.
const spelt: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
}

function text(raw: string): string {
  return plainLine(raw).replace(/[\\{}~^#$%&_]/g, (character) => spelt[character] ?? `\\${character}`)
}

/** `others` is BibTeX's word for the rest of a list that was cut. */
export function bibtexAuthors(authors?: readonly string[]): readonly string[] | undefined {
  return authors?.length === maxAuthors ? [...authors, 'others'] : authors
}

/** One entry for each source that the report cites. */
export function renderBibtex(result: Findings): string {
  const entries = outlineOf(result).sources.map(({ source }, at) => {
    const url = linkOf(source)
    const slug =
      source.title
        .normalize('NFKD')
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.slice(0, 3)
        .join('-') ?? 'source'
    const fields = {
      author: bibtexAuthors(source.authors)?.map(text).join(' and '),
      title: `{${text(source.title || source.id)}}`,
      year: source.publishedAt?.slice(0, 4),
      date: source.publishedAt,
      doi: source.doi?.replace(/[{}\\]/g, ''),
      url,
      howpublished: url ? undefined : text(source.uri || source.id),
      urldate: source.retrievedAt,
    }
    const lines = Object.entries(fields).flatMap(([name, value]) => (value ? [`  ${name} = {${value}},\n`] : []))
    return `@misc{${slug}-${at + 1},\n${lines.join('')}}\n`
  })
  return [`% The sources of bounty ${result.bounty}\n`, ...entries].join('\n')
}
