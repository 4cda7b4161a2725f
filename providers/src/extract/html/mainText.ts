import { endsSentence } from '../clean.ts'
import type { Block } from '../content.ts'
import { headsNothing } from '../passages.ts'
import { blocksOf } from './blocks.ts'
import { isClutterLine, removeClutter, removeLinkLists } from './clutter.ts'
import { type Dom, type DomDocument, linkShare, removeAll, textLength } from './dom.ts'

/** Wikipedia and arXiv are the default sources, so their pages are read by their known structure and not by guessing. */
function knownMain(document: Dom): Dom | undefined {
  const abstract = document.querySelector('#abs blockquote.abstract')
  if (abstract) {
    removeAll(abstract, '.descriptor')
    return abstract
  }
  const [article] = bySize(document.querySelectorAll('#mw-content-text .mw-parser-output'))
  if (!article) return undefined
  removeAll(
    article,
    `.mw-editsection, .references, .reflist, .refbegin, .navbox, .sidebar, .hatnote, .metadata, .noprint, .toc, .thumb,
    .gallery, .sistersitebox, figure, [role=navigation]`,
  )
  return article
}

function bySize(elements: readonly Dom[]): Dom[] {
  return elements
    .map((element) => ({ element, length: textLength(element) }))
    .sort((a, b) => b.length - a.length)
    .map(({ element }) => element)
}

function isProse({ text, grid }: Block): boolean {
  // A Chinese or Japanese character says as much as three letters.
  return !grid && text.length >= (text.includes('。') ? 25 : 80) && endsSentence(text)
}

function proseLength(blocks: readonly Block[]): number {
  return blocks.reduce((sum, block) => sum + (isProse(block) ? block.text.length : 0), 0)
}

/** Readability keeps the one densest part of a page. This puts back the lead before it, and the prose that it cut out. */
function restoreProse(chosen: readonly Block[], everything: readonly Block[]): Block[] {
  const texts = new Set(chosen.map(({ text }) => text))
  const isChosen = (block: Block) => texts.has(block.text) && isProse(block)
  const [first, last] = [everything.findIndex(isChosen), everything.findLastIndex(isChosen)]
  if (first < 0) return [...chosen]
  const headline = everything.slice(0, first).findLastIndex(({ level }) => level === 1)
  const start = headline >= 0 && first - headline <= 20 ? headline : first

  // What is missing goes before the next block that was chosen.
  const missingBefore = new Map<string, Block[]>()
  let missing: Block[] = []
  for (const block of everything.slice(start, last + 1)) {
    if (!texts.has(block.text)) {
      if (isProse(block) || block.grid) missing.push(block)
    } else if (missing.length > 0) {
      missingBefore.set(block.text, [...(missingBefore.get(block.text) ?? []), ...missing])
      missing = []
    }
  }
  return chosen.flatMap((block) => {
    const before = missingBefore.get(block.text) ?? []
    missingBefore.delete(block.text)
    return [...before, block]
  })
}

/** Without links there is no site around the text: this is a document, and all of it counts. */
export function isSite({ body }: DomDocument): boolean {
  return body.querySelectorAll('a[href]:not([href^="#"])').length >= 10
}

/** The text of a page without the site around it. Takes the document apart. */
export async function mainText(document: DomDocument): Promise<Block[]> {
  const { body } = document
  const known = knownMain(document)
  if (known) return blocksOf(known)
  if (!isSite(document)) {
    removeAll(body, 'nav, button, [role=navigation]')
    for (const margin of body.querySelectorAll('footer, aside')) if (linkShare(margin) > 0.3) margin.remove()
    return blocksOf(body)
  }

  removeClutter(body)
  const [marked] = ['[itemprop=articleBody]', 'article', 'main, [role=main]'].flatMap((selector) =>
    bySize(body.querySelectorAll(selector)),
  )
  const pruned = (element: Dom) => blocksOf(removeLinkLists(element.cloneNode(true)))
  const [everything, markedBlocks] = [pruned(body), marked ? pruned(marked) : []]

  const { Readability } = await import('@mozilla/readability')
  const main = new Readability<Dom>(document, { serializer: (element) => element, disableJSONLD: true }).parse()
    ?.content
  const chosen = restoreProse(main ? blocksOf(removeLinkLists(main)) : [], everything)
  // It can settle on one section of a long page, or on the wrong box of a short one.
  const prose = proseLength(chosen)
  const isPartial = proseLength(markedBlocks) > prose * 1.5
  const isLost = chosen.length === 0 || (prose < 500 && proseLength(everything) > prose * 3)
  const blocks = (isPartial ? markedBlocks : isLost ? everything : chosen).filter(({ text }) => !isClutterLine(text))
  // The headings of teasers are left behind when their links go.
  return blocks.filter((block, position) => isProse(block) || !headsNothing(blocks, position))
}
