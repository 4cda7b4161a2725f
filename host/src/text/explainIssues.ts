import leven from 'leven'
import { z } from 'zod'

type Shape = z.core.JSONSchema.JSONSchema

/** Every key that a schema knows, as its path. `*` stands for a name of the user's choosing. */
function knownPaths(shape: Shape | boolean | undefined, path: string[] = []): string[][] {
  if (typeof shape !== 'object') return []
  return [
    ...Object.entries(shape.properties ?? {}).flatMap(([key, inner]) => [
      [...path, key],
      ...knownPaths(inner, [...path, key]),
    ]),
    ...knownPaths(shape.additionalProperties, [...path, '*']),
    ...[...(shape.anyOf ?? []), ...(shape.oneOf ?? [])].flatMap((option) => knownPaths(option, path)),
  ]
}

/** The nearest of `names`, if it is near enough to be what was meant. */
export function nearest(word: string, names: readonly string[]): string | undefined {
  const fold = (text: string) => text.toLowerCase().replace(/[-_\s]/g, '')
  const typed = fold(word)
  const distance = (name: string) => (typed.length > 3 && fold(name).startsWith(typed) ? 1 : leven(typed, fold(name)))
  const [best] = names.toSorted((a, b) => distance(a) - distance(b))
  return best !== undefined && distance(best) <= Math.max(2, Math.floor(typed.length / 3)) ? best : undefined
}

function unknownKey(key: string, table: string[], known: string[][]): string {
  const isBeside = (path: string[]) =>
    path.length === table.length + 1 && table.every((part, at) => path[at] === part || path[at] === '*')
  const beside = known.filter(isBeside).flatMap((path) => path.slice(-1))
  const meant = nearest(key, beside)
  const elsewhere = known.find((path) => path.at(-1) === key && !isBeside(path))?.slice(0, -1)
  const advice =
    elsewhere && !meant
      ? `It belongs ${elsewhere.length > 0 ? `under [${elsewhere.join('.')}]` : 'at the top'}.`
      : meant
        ? `Did you mean ${meant}?`
        : `The keys here are ${[...new Set(beside)].join(', ')}.`
  return `${[...table, key.slice(0, 60)].join('.')} is not a known key. ${advice}`
}

/** One line for each thing wrong with a file. It quotes no value, since one might be a secret. */
export function explainIssues(schema: z.ZodType, { issues }: z.ZodError): string {
  const known = knownPaths(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }))
  const lines = issues.flatMap((issue) => {
    const path = issue.path.map(String)
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(key, path, known))
    return `${path.join('.') || 'The file'}: ${issue.message}`
  })
  return lines
    .slice(0, 10)
    .map((line) => `\n  ${line}`)
    .join('')
}
