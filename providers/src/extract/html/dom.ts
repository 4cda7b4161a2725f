import type { DefaultTreeAdapterTypes as Tree } from 'parse5'

/** The part of the DOM that is used here. The project is compiled without the browser's types. */
export interface Dom {
  readonly nodeType: number
  readonly localName: string
  readonly childNodes: readonly Dom[]
  readonly children: readonly Dom[]
  readonly parentElement: Dom | null
  textContent: string
  getAttribute(name: string): string | null
  setAttribute(name: string, value: string): void
  removeAttribute(name: string): void
  querySelector(selector: string): Dom | null
  querySelectorAll(selector: string): readonly Dom[]
  closest(selector: string): Dom | null
  matches(selector: string): boolean
  contains(other: Dom): boolean
  appendChild(child: Dom): void
  replaceWith(...others: (Dom | string)[]): void
  cloneNode(deep: boolean): Dom
  remove(): void
}

export interface DomDocument extends Dom {
  readonly head: Dom
  readonly body: Dom
  createElement(name: string): Dom
  createTextNode(text: string): Dom
}

export const textNode = 3

const unseen = new Set(
  'style link svg template iframe object embed canvas video audio select textarea input map'.split(' '),
)
const keptAttribute =
  /^(?:id|class|href|role|style|hidden|name|property|content|type|datetime|alttext|(?:col|row)span|item\w+|aria-(?:hidden|modal))$/

/** Parses as a browser does, which matters for pages with unclosed and misplaced tags, and runs and loads nothing. */
export async function parseDom(html: string): Promise<DomDocument> {
  const [{ parse }, { parseHTML }] = await Promise.all([import('parse5'), import('linkedom')])
  const { document }: { document: DomDocument } = parseHTML('<html><head></head><body></body></html>')

  function copy(from: Tree.ParentNode, to: Dom): void {
    for (const node of from.childNodes) {
      if ('value' in node) to.appendChild(document.createTextNode(node.value))
      if (!('tagName' in node) || unseen.has(node.tagName)) continue
      const { tagName, attrs } = node
      if (tagName === 'script' && !attrs.some(({ value }) => value === 'application/ld+json')) continue
      if (tagName === 'html' || tagName === 'head' || tagName === 'body') {
        copy(node, tagName === 'head' ? document.head : document.body)
        continue
      }
      // Some frameworks wrap the whole page in a form.
      const element = document.createElement(tagName === 'form' ? 'div' : tagName)
      for (const { name, value } of attrs) if (keptAttribute.test(name)) element.setAttribute(name, value)
      if (tagName === 'form') element.setAttribute('data-form', '')
      to.appendChild(element)
      copy(node, element)
    }
  }
  copy(parse(html, { scriptingEnabled: false }), document.body)
  return document
}

/** How much text an element shows, without its white space. */
export function textLength(element: Dom): number {
  return element.textContent.replace(/\s+/g, '').length
}

/** The share of an element's text that is in links. */
export function linkShare(element: Dom): number {
  const linked = element.querySelectorAll('a[href]').reduce((sum, link) => sum + textLength(link), 0)
  return linked && linked / textLength(element)
}

export function removeAll(root: Dom, selector: string): void {
  for (const element of root.querySelectorAll(selector)) element.remove()
}
