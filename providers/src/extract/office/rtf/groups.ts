import { once } from 'node:events'
import { UnreadableError } from '../../errors.ts'

/** A control word with its number, or else bytes of text. A byte that is written in hexadecimal has the word `'`. */
export type Token = { word?: string; param?: number; data?: Buffer }

/** What stands between braces. `name` is its first control word, and `isOptional` says that a reader may skip it. */
export type Group = { name: string; isOptional: boolean; items: (Token | Group)[] }

const maxGroupDepth = 200
const [groupStart, groupEnd] = [0, 1]

export const isGroup = (item: Token | Group): item is Group => 'items' in item

/** The outermost groups under `parent` that have one of the names. */
export function groupsIn(parent: Group | undefined, ...names: string[]): Group[] {
  return (parent?.items ?? [])
    .filter(isGroup)
    .flatMap((group) => (names.includes(group.name) ? group : groupsIn(group, ...names)))
}

/** The number of a control word directly in a group: 1 if it has none, and undefined if the word is not there. */
export function paramOf(group: Group | undefined, word: string): number | undefined {
  const token = group?.items.find((item): item is Token => !isGroup(item) && item.word === word)
  return token && (token.param ?? 1)
}

/** The document as a tree. `isWhole` is false if the file ends before its last brace. */
export async function parseGroups(bytes: Uint8Array): Promise<{ root: Group; isWhole: boolean }> {
  const { Tokenize } = await import('rtf-stream-parser')
  const open: Group[] = []
  let root: Group | undefined
  const tokens = new Tokenize()
  tokens.on('data', (token: Token & { type: number }) => {
    const group = open.at(-1)
    if (root && !group) return
    if (token.type === groupStart) {
      const inner: Group = { name: '', isOptional: false, items: [] }
      root ??= inner
      group?.items.push(inner)
      if (open.push(inner) > maxGroupDepth)
        tokens.destroy(
          new UnreadableError(
            `Its braces are nested deeper than the limit of ${maxGroupDepth}.`,
            'Save it as DOCX or PDF.',
          ),
        )
    } else if (token.type === groupEnd) open.pop()
    else if (group && token.word === '*' && group.items.length === 0) group.isOptional = true
    // The data of pictures and objects is most of many files.
    else if (group && token.word !== 'bin' && !(token.data && /^(?:pict|objdata)$/.test(group.name))) {
      if (group.items.push(token) === 1) group.name = token.word ?? ''
    }
  })
  const ended = once(tokens, 'end')
  tokens.end(bytes)
  await ended
  if (!root) throw new Error('it has no braces')
  return { root, isWhole: open.length === 0 }
}
