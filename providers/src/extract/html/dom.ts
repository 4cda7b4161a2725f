import type { DefaultTreeAdapterTypes as Tree } from 'parse5'

/** The part of the DOM that is used here. The project is compiled without the browser's types. */
export interface Dom {
  readonly nodeType: number
  readonly localName: string
  readonly childNodes: readonly Dom[]
  readonly children: readonly Dom[]
  readonly parentElement: Dom | null
  readonly previousSibling: Dom | null
  readonly nextSibling: Dom | null
  readonly nextElementSibling: Dom | null
  textContent: string
  hasAttribute(name: string): boolean
  getAttribute(name: string): string | null
  setAttribute(name: string, value: string): void
  removeAttribute(name: string): void
  querySelector(selector: string): Dom | null
  querySelectorAll(selector: string): readonly Dom[]
  closest(selector: string): Dom | null
  matches(selector: string): boolean
  contains(other: Dom): boolean
  appendChild(child: Dom): void
  prepend(text: string): void
  replaceWith(...others: (Dom | string)[]): void
  cloneNode(deep: boolean): Dom
  remove(): void
}

export interface DomDocument extends Dom {
  readonly head: Dom
  readonly body: Dom
  createElement(name: 'style'): Dom & { readonly sheet: { cssRules: Iterable<CssRule> } }
  createElement(name: string): Dom
  createTextNode(text: string): Dom
}

/** A rule of a style sheet. One such as `@media` has rules of its own. */
export type CssRule = {
  selectorText?: string
  style?: { cssText: string }
  conditionText?: string
  cssRules?: Iterable<CssRule>
}

export const textNode = 3

const unseen = new Set('style link svg template iframe object embed canvas video audio datalist map'.split(' '))
const keptAttribute =
  /^(?:id|class|href|role|style|hidden|name|property|content|type|datetime|alttext|(?:col|row)span|item\w+|aria-(?:hidden|modal|checked)|value|checked|selected|for|start|reversed|face)$/
const emptyTag = /<(?!(?:br|hr|img|input|link|meta|col|wbr)[\s/])([\w:-]+)((?:\s[^<>]*)?)\/>/g

/** XHTML may write `<title/>`, which an HTML parser takes to go on for ever. */
export function closeEmptyTags(xhtml: string): string {
  return xhtml.replace(emptyTag, '<$1$2></$1>')
}

function hasText(node: Tree.ChildNode): boolean {
  return 'tagName' in node && (node.tagName === 'text' || node.childNodes.some(hasText))
}

/**
 * Parses as a browser does, which matters for pages with unclosed and misplaced tags, and runs and loads nothing.
 * `rules` are those of `css` and of its own style sheets.
 */
export async function parseDom(html: string, css: string) {
  const [{ parse }, { parseHTML }] = await Promise.all([import('parse5'), import('linkedom')])
  const { document }: { document: DomDocument } = parseHTML('<html><head></head><body></body></html>')
  const sheets = [css]
  let hasDrawnText = false

  function copy(from: Tree.ParentNode, to: Dom): void {
    for (const node of from.childNodes) {
      if ('value' in node) to.appendChild(document.createTextNode(node.value))
      if (!('tagName' in node)) continue
      const { tagName, attrs } = node
      const attribute = (wanted: string) => attrs.find(({ name }) => name === wanted)?.value
      if (tagName === 'style' && from.nodeName !== 'noscript' && attribute('media') !== 'print') {
        sheets.push(node.childNodes.map((child) => ('value' in child ? child.value : '')).join(''))
      }
      hasDrawnText ||= tagName === 'svg' && hasText(node)
      if (unseen.has(tagName) || (tagName === 'script' && attribute('type') !== 'application/ld+json')) continue
      if (tagName === 'html' || tagName === 'head' || tagName === 'body') {
        copy(node, tagName === 'head' ? document.head : document.body)
        continue
      }
      // Some frameworks wrap the whole page in a form.
      const element = document.createElement(tagName === 'form' ? 'div' : tagName)
      for (const { name, value } of attrs) if (keptAttribute.test(name)) element.setAttribute(name, value)
      if (tagName === 'form') element.setAttribute('data-form', '')
      const [bookRole] = /noteref|backlink|pagebreak/.exec(attribute('epub:type') ?? '') ?? []
      if (bookRole) element.setAttribute('role', `doc-${bookRole}`)
      to.appendChild(element)
      copy(node, element)
    }
  }
  copy(parse(html, { scriptingEnabled: false }), document.body)
  const rules = sheets.filter(Boolean).flatMap((text) => {
    const style = document.createElement('style')
    style.textContent = text
    return [...style.sheet.cssRules]
  })
  return { document, rules, hasDrawnText }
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
