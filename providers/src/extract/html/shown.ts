import { inFont } from '../office/shown/symbols.ts'
import { writeOutControls } from './controls.ts'
import { type Dom, type DomDocument, parseDom, removeAll, textLength, textNode } from './dom.ts'
import { writeOutFormulas } from './formulas.ts'
import { hiddenIn } from './hidden.ts'
import { type Style, stylesOf } from './styles.ts'

export const hiddenWarning = 'Hidden text was left out.'

const noteMarks = '[role=doc-noteref], [role=doc-backlink], [role=doc-pagebreak]:is(span, a), a.footnote-ref'

/** Takes an element's text out. Its cells and items stay, so that their neighbours keep their columns and numbers. */
function strikeOut(element: Dom): void {
  const cells = element.querySelectorAll('td, th, li')
  const { previousSibling: before, nextSibling: after, textContent: text } = element
  // A tracked change may alter one digit, and then the digits around it are one number.
  const isTracked = before?.localName === 'ins' || after?.localName === 'ins'
  const wouldFuse =
    !isTracked && /\d$/.test(before?.textContent.slice(-1) ?? '') && /^\d/.test(after?.textContent ?? '')
  for (const each of cells.length > 0 ? cells : [element]) each.textContent = wouldFuse || /\s/.test(text) ? ' ' : ''
}

/** Word and Outlook write μ as an `m` in the font Symbol. */
function applyFont(element: Dom, family: string | null | undefined): void {
  const font = /^["']?(symbol|w[ei]\w+dings(?: \d)?)["']?$/i.exec(family ?? '')?.[1]
  if (!font) return
  for (const node of element.childNodes)
    if (node.nodeType === textNode) node.textContent = inFont(node.textContent, font)
}

function applyStyle(element: Dom, style: Style): void {
  applyFont(element, style.get('font-family'))
  const rise = style.get('vertical-align') ?? ''
  // A cell or an icon is aligned in the same words.
  if (element.matches('span, a, font, small') && /^(?:super|sub)$/.test(rise) && !element.querySelector('sup, sub')) {
    element.setAttribute('data-rise', rise.slice(0, 3))
  }
  if (/^(?:block|flex|inline-block|table-cell)$/.test(style.get('display') ?? '')) element.setAttribute('data-box', '')
  if (element.localName === 'ol' && style.has('list-style')) element.setAttribute('type', style.get('list-style') ?? '')
}

/**
 * Parses HTML, and leaves in it only what a reader sees, and takes to stand.
 *
 * @param css Its linked style sheets, where they are at hand.
 */
export async function parseShown(html: string, css = ''): Promise<{ document: DomDocument; warnings: string[] }> {
  const { document, rules, hasDrawnText } = await parseDom(html, css)
  const { body } = document
  const styles = stylesOf(body, rules)
  writeOutFormulas(body)

  const hidden = hiddenIn(body, styles, html + css)
  const hasHiddenText = hidden.some((element) => /[\p{L}\d]/u.test(element.textContent))
  for (const element of hidden) {
    if (element.matches('td, th') && styles.get(element)?.get('display') !== 'none') element.textContent = ''
    else if (/\s/.test(element.textContent)) element.replaceWith(' ')
    // A form may hide its boxes in order to draw them itself.
    else if (!element.matches('[type=checkbox], [type=radio]')) element.remove()
  }
  for (const element of body.querySelectorAll('[hidden]')) element.removeAttribute('hidden')
  writeOutControls(body)

  // A finished task is struck through, and is no less true for it.
  const isDone = (element: Dom) => /^\s*☑/.test((element.closest('li, label') ?? element).textContent)
  const struck = [
    ...body.querySelectorAll('del, s, strike'),
    ...[...styles].flatMap(([element, style]) =>
      style.get('text-decoration')?.includes('line-through') && !isDone(element) ? element : [],
    ),
  ].filter((element) => textLength(element) > 0 && body.contains(element))
  for (const element of struck) strikeOut(element)

  for (const [element, style] of styles) applyStyle(element, style)
  for (const font of body.querySelectorAll('font[face]')) applyFont(font, font.getAttribute('face'))
  removeAll(body, noteMarks)
  for (const mark of body.querySelectorAll('sup, [data-rise=sup]')) {
    const isLinked = mark.querySelector('a[href*="#"]') ?? (textLength(mark) < 5 && mark.closest('a[href*="#"]'))
    if (isLinked || /^\s*\[.{1,40}\]\s*$/.test(mark.textContent)) mark.remove()
  }
  for (const link of body.querySelectorAll('a[href*="#"]')) {
    const isMark =
      /^\d{1,3}$/.test(link.textContent) && /[\p{L}\d.,%)]$/u.test(link.previousSibling?.textContent.slice(-1) ?? '')
    if (isMark) link.remove()
  }
  const warnings = [
    hasHiddenText && hiddenWarning,
    struck.length > 0 && 'Text that is struck out was left out.',
    hasDrawnText && 'The text in its drawings was not read. Save it as PDF to read that.',
  ]
  return { document, warnings: warnings.filter((warning) => warning !== false) }
}
