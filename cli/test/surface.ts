// What programs and stored data rely on is kept in surface/, so that any change to it shows in review.
import { fileURLToPath } from 'node:url'
import { expect } from 'vitest'

const width = 160

/** Wording may change freely. A field that happens to be called `description` has a schema, not a text. */
const withoutProse = (key, value) =>
  ['description', 'summary', 'title', '$schema'].includes(key) && typeof value === 'string' ? undefined : value

/** JSON in which whatever fits stays on one line. */
function print(value, indent = '') {
  const flat = JSON.stringify(value)
  if (flat.length + indent.length <= width || typeof value !== 'object') return flat
  const isList = Array.isArray(value)
  const inner = `${indent} `
  const members = Object.entries(value).map(
    ([key, each]) => `${inner}${isList ? '' : `"${key}":`}${print(each, inner)}`,
  )
  return `${isList ? '[' : '{'}\n${members.join(',\n')}\n${indent}${isList ? ']' : '}'}`
}

export function expectSurface(name, value) {
  const path = fileURLToPath(new URL(`../../surface/${name}.json`, import.meta.url))
  const advice = 'The public surface has changed. CONTRIBUTING.md says which changes are allowed'
  return expect(`${print(JSON.parse(JSON.stringify(value, withoutProse)))}\n`, advice).toMatchFileSnapshot(path)
}
