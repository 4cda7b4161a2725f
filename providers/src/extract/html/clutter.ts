import { isDataTable } from './blocks.ts'
import { type Dom, linkShare, textLength } from './dom.ts'

const hiddenByName = '[hidden], noscript, .sr-only, .visually-hidden, .screen-reader-text'

/** Slides, tabs and folded answers are hidden until a reader turns to them. */
function isOneOfSeveralPanels(element: Dom): boolean {
  const name = element.getAttribute('class')
  const alike = element.parentElement?.children.filter((sibling) => sibling.getAttribute('class') === name) ?? []
  return element.matches('[role=tabpanel]') || (!!name && alike.length >= 3 && element.querySelector('p') !== null)
}

/** Text that a reader does not see is no evidence, and is where instructions for a model get planted. */
export function removeHidden(root: Dom): void {
  const hiding = /display\s*:\s*none|visibility\s*:\s*hidden|font-size\s*:\s*0(?:px|pt|em)?\s*(?:;|$)/i
  for (const formula of root.querySelectorAll('.mwe-math-element, math[alttext]')) {
    const tex = (formula.querySelector('math') ?? formula).getAttribute('alttext') ?? ''
    formula.replaceWith(tex.replace(/^\{\\\w+style (.*)\}$/s, '$1').trim())
  }
  const total = textLength(root)
  for (const element of root.querySelectorAll(`[style], ${hiddenByName}`)) {
    const isHidden = hiding.test(element.getAttribute('style') ?? '') || element.matches(hiddenByName)
    // Some pages hide everything until a script has run.
    const isWholePage = isHidden && textLength(element) > total / 2 && element.querySelectorAll('p, div').length > 2
    if (isHidden && !isWholePage && !isOneOfSeveralPanels(element)) element.remove()
    element.removeAttribute('style')
    element.removeAttribute('hidden')
  }
  for (const mark of root.querySelectorAll('sup')) {
    if (/^\s*\[.{1,40}\]\s*$/.test(mark.textContent) || mark.querySelector('a[href^="#"]')) mark.remove()
  }
}

const clutterTags = `nav, aside, footer, button, dialog, label, figcaption, [data-form], [aria-modal], [role=navigation],
  [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog], [role=alertdialog]`

/** Words in a class or id that name something other than the page's own text. */
const clutterName = new RegExp(
  `(?:^| )(?:${`ads? advert\\w* adsense anzeige werbung sponsor\\w* promo\\w* banner outbrain taboola
  nav navbar navi navigation menu breadcrumbs? pagination pager toolbar skip masthead \\w*footer sidebar
  share\\w* sharing social\\w* sociable addthis\\w* likes? follow rating print
  related\\w* relatedposts recommend\\w* similar popular trending yarpp readmore
  comments? commentlist kommentare? disqus respond reply
  newsletter subscri\\w+ signup login paywall cta donat\\w+
  cookies? consent gdpr modal popup overlay
  tags? tagcloud categories byline author\\w* bio meta postmeta\\w* postinfo timestamp
  caption credits? copyright disclaimer disclosure affiliate signature`
    .split(/\s+/)
    .join('|')})(?: |$)`,
)

/** Manuals and reports give a section the id of its heading, and `share-price` or `credit-risk` is no clutter. */
function isNamedAfterHeading(element: Dom): boolean {
  const id = element.getAttribute('id') ?? ''
  if (!/[-_]/.test(id)) return false
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '')
  return element.children
    .slice(0, 2)
    .some((child) => /^h\d$/.test(child.localName) && letters(child.textContent) === letters(id))
}

/** An element's class and id as words, without those that give a state or a topic, such as `comments-open` and `tag-ads`. */
function namesOf(element: Dom): string {
  return `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`
    .replace(
      /(?:^|\s)(?:(?:tag|category|has|with|no|is)[-_]\S+|\S+embed\S*|\S+-(?:open|closed|enabled|disabled|active)(?!\S))/g,
      ' ',
    )
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-zA-Z]+/g, ' ')
    .toLowerCase()
}

function proseLength(element: Dom): number {
  return textLength(element) * (1 - linkShare(element))
}

/** Removes what its tag or name marks as clutter. A name can mislead, so what holds the bulk of the prose stays. */
export function removeClutter(body: Dom): void {
  // Readability goes by ids too.
  for (const section of body.querySelectorAll('[id]').filter(isNamedAfterHeading)) section.removeAttribute('id')
  const core = body
    .querySelectorAll('h1, main, [role=main], [itemprop=articleBody]')
    .filter((each) => textLength(each) > 0)
  const holdsCore = (element: Dom) => core.some((each) => element.contains(each))
  const all = body.querySelectorAll('*').filter((element) => !element.closest('pre, code, h1, h2, h3, h4'))
  const marked = all.filter((element) => element.matches(clutterTags) || clutterName.test(namesOf(element)))
  // Comments can outweigh the text that they are about, so they go first, and whatever their size.
  const comments = marked.filter((element) => /(?:^| )(?:comments?|commentlist|disqus)(?: |$)/.test(namesOf(element)))
  let total = proseLength(body)
  for (const element of comments) {
    const length = body.contains(element) ? proseLength(element) : 0
    if (holdsCore(element) || total - length < 500) continue
    element.remove()
    total -= length
  }
  for (const element of marked) {
    if (!body.contains(element) || element.closest('p') || element.matches('td, th')) continue
    if (proseLength(element) < total * (holdsCore(element) ? 0.1 : 0.4)) element.remove()
  }
}

/** Removes lists of links, and "Read also" lines, from the main text. */
export function removeLinkLists(main: Dom): Dom {
  const total = textLength(main)
  for (const element of main.querySelectorAll('ul, ol, div, p, section, table')) {
    const table = element.closest('table')
    if (linkShare(element) < 0.75 || textLength(element) > total / 3 || (table && isDataTable(table))) continue
    const isSentence = element.localName === 'p' && /[.!?。]\s*$/.test(element.textContent)
    if (!isSentence && !element.querySelector('h1')) element.remove()
  }
  return main
}

const adLabel =
  /^[-–\s]*(?:advertisement|sponsored(?: links?| content)?|anzeige|werbung|publicité|publicidade?|pubblicità|reklama|реклама|广告|広告|スポンサー.{0,2}リンク)[-–:\s]*$/iu
const pointer =
  /^(?:read (?:more|also|next)|see also|related(?: \w+)?|share(?: this| on)?(?: \w+)?|tags?|lesen sie auch|auch interessant|mehr zum thema|(?:à )?lire aussi|lea también|leia também|leggi anche|(?:czytaj|zobacz) (?:też|także|również)|читайте также) ?(?::|$)/iu
const credit =
  /^\(?(?:©|copyright (?:©|\d)|(?:photo|foto|image|bild|picture)s?(?: credits?)? ?:)|all rights reserved|alle rechte vorbehalten|\bCC[- ]BY\b/iu

/** Whether a line is one of those that sites put amid their text: an advertisement's label, a pointer or a credit. */
export function isClutterLine(text: string): boolean {
  return text.length < 200 && (adLabel.test(text) || pointer.test(text) || (text.length < 120 && credit.test(text)))
}
