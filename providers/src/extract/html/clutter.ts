import { isDataTable } from './blocks.ts'
import { type Dom, linkShare, textLength } from './dom.ts'

const clutterTags = `nav, aside, footer, button, dialog, label:not([data-line]), figcaption, [data-form], [aria-modal], [role=navigation],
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

/** Names that are never a topic. */
const siteOnlyName =
  /(?:^| )(?:comment\w*|kommentare?|disqus|respond|reply|author\w*|bio|byline|newsletter|signup|login|paywall|\w*footer|sidebar|widget|modal|popup|overlay|caption|ads?|cta|teaser)(?: |$)/

const isSentence = (element: Dom) =>
  textLength(element) >= 40 && linkShare(element) < 0.2 && /[.。]["”’)]?\s*$/.test(element.textContent)

/** Whether an element that is named like clutter reads as a part of the article: "social" and "rating" are topics too. */
function isTopic(element: Dom): boolean {
  const parent = element.parentElement
  if (!parent?.closest('article, main, [role=main]') || siteOnlyName.test(namesOf(element))) return false
  if (element.closest(clutterTags) || element.querySelector(`${clutterTags}, img`) || linkShare(element) > 0.2)
    return false
  const holdsProse = (each: Dom) => (each.localName === 'p' ? [each] : each.querySelectorAll('p')).some(isSentence)
  if (!holdsProse(element) && !element.querySelectorAll('table').some(isDataTable)) return false
  const at = parent.children.indexOf(element)
  const [before, after] = [parent.children.slice(0, at), parent.children.slice(at + 1)].map((side) =>
    side.some(holdsProse),
  )
  const isHeaded = /^h[2-4]$/.test(element.children[0]?.localName ?? '')
  return isHeaded ? Boolean(after || (before && element.localName === 'section')) : Boolean(before && after)
}

function proseLength(element: Dom): number {
  return textLength(element) * (1 - linkShare(element))
}

/** Removes what its tag or name marks as clutter. A name can mislead, so what holds the bulk of the prose stays. */
export function removeClutter(body: Dom): void {
  // Readability goes by ids too.
  for (const section of body.querySelectorAll('[id]').filter(isNamedAfterHeading)) section.removeAttribute('id')
  for (const section of body
    .querySelectorAll('section, div')
    .filter((each) => clutterName.test(namesOf(each)) && isTopic(each))) {
    for (const name of ['id', 'class']) section.removeAttribute(name)
  }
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
    const isProse = element.localName === 'p' && /[.!?。]\s*$/.test(element.textContent)
    if (!isProse && !element.querySelector('h1')) element.remove()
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
