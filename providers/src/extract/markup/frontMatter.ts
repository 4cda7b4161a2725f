import { cleanLine } from '../clean.ts'

const frontMatter =
  /^\s*---[ \t]*\n(?=(?:#.*\n|\n)*["']?\p{L}[\p{L}\d ._-]{0,60}["']?:)([\s\S]{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/u

function written(value: unknown): string {
  if (Array.isArray(value)) return value.map(written).filter(Boolean).join(', ')
  if (typeof value !== 'object' || !value) return cleanLine(String(value ?? ''))
  return Object.entries(value)
    .map(([name, inner]) => `${name}: ${written(inner)}`)
    .join(', ')
}

/** A note's properties, each as its author wrote it, and the text after them. What is not YAML is part of the text. */
export async function splitFrontMatter(text: string): Promise<{ fields: Map<string, string>; body: string }> {
  const [whole, source] = frontMatter.exec(text) ?? []
  if (!whole || !source) return { fields: new Map(), body: text }
  const { parseDocument } = await import('yaml')
  // People write "title: Costs: a review", which YAML does not allow without quotes.
  const quoted = source.replace(
    /^([\w -]+: +)([^\s"'[{>|].*(?:: | #).*)$/gm,
    (_, name, value) => name + JSON.stringify(value),
  )
  const document = parseDocument(quoted.replace(/(?<=[:-] )\[\[([^[\]|\n]+\|)?([^[\]\n]+)\]\]$/gm, '"$2"'), {
    schema: 'failsafe',
    uniqueKeys: false,
  })
  if (document.errors.length > 0)
    return { fields: new Map(), body: source.replaceAll('\n', '\n\n') + text.slice(whole.length - 1) }
  const entries = Object.entries(document.toJS()).map(([name, value]): [string, string] => [
    name,
    written(value).replace(/\[\[(?:[^[\]|]+\|)?([^[\]]+)\]\]/g, '$1'),
  ])
  return { fields: new Map(entries.filter(([, value]) => value)), body: text.slice(whole.length) }
}
