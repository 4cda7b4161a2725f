import { UnreadableError } from './errors.ts'

const maxXmlDepth = 200

/** An element, named without its namespace prefix. Attributes keep theirs, because `id` and `r:id` can both occur. */
export type Xml = { name: string; attributes: Record<string, string>; children: (Xml | string)[] }

/**
 * Parses XML. It expands no entities of a document's own and loads nothing.
 *
 * @param take Sees each element as it closes, and returns true to leave it out of the tree, which saves memory.
 */
export async function parseXml(text: string, take?: (element: Xml) => boolean): Promise<Xml> {
  const { Parser } = await import('htmlparser2')
  const root: Xml = { name: '', attributes: {}, children: [] }
  const open = [root]
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (open.length > maxXmlDepth)
          throw new UnreadableError(
            `Its elements are nested more than ${maxXmlDepth} deep.`,
            'Save it in another format, such as PDF or CSV.',
          )
        open.push({ name: name.slice(name.indexOf(':') + 1), attributes, children: [] })
      },
      ontext: (data) => open.at(-1)?.children.push(data),
      onclosetag() {
        const element = open.pop()
        if (element && !take?.(element)) open.at(-1)?.children.push(element)
      },
    },
    { xmlMode: true },
  )
  parser.end(text)
  return root
}

/** The outermost elements under `parent` that have one of the names, in order. */
export function findAll(parent: Xml | undefined, ...names: string[]): Xml[] {
  return (parent?.children ?? []).flatMap((child) => {
    if (typeof child === 'string') return []
    return names.includes(child.name) ? [child] : findAll(child, ...names)
  })
}

export function find(parent: Xml | undefined, name: string): Xml | undefined {
  return findAll(parent, name)[0]
}

export function textOf(node: Xml | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textOf).join('') ?? '')
}
