import type { Parsed } from '../../content.ts'
import type { Omissions } from './omissions.ts'
import { marginBlocks, type Piece, settled } from './paragraphs.ts'

/** `page` counts hidden slides too. `margins` are its footer and what its master shows on every slide. */
export type Slide = { page: number; title: string; body: Piece[]; margins: Piece[] }

export function deckOf(slides: readonly Slide[], omissions: Omissions): Parsed {
  const seen = new Set<string>()
  const blocks = slides.flatMap(({ page, title, body, margins }) => {
    // A slide's title is often its finding, so it is text that can be quoted as well as a heading.
    const isFinding = title.split(' ').length > 4 || !body.some(({ text }) => text)
    return [
      { text: title || `Slide ${page}`, level: 1 },
      { text: isFinding ? title : '' },
      ...settled(body).map(({ level: _, ...block }) => block),
      ...marginBlocks(margins, seen),
    ].map((block) => ({ ...block, page }))
  })
  return { title: slides[0]?.title || undefined, blocks, warnings: omissions.warnings }
}
