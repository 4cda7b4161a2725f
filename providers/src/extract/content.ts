import type { Passage } from '@scholar-swarm/sdk'
import type { Grid } from './tables/grid.ts'

/** A paragraph or list item on one line, a heading when it has a `level` (1 is the outermost), or a table. */
export type Block = { text: string; level?: number; page?: number; grid?: Grid; quoted?: true }

/** What the reader of a format finds in a file. */
export type Parsed = { title?: string; author?: string; publishedAt?: string; blocks: Block[]; warnings?: string[] }

export type Cut = Pick<Passage, 'text' | 'heading' | 'page' | 'table' | 'quoted'>

/** A document, cut into passages. Only a row of JSON Lines has a `line`, an `id` or a `url`. */
export type Content = {
  title?: string
  author?: string
  publishedAt?: string
  language?: string
  line?: number
  id?: string
  url?: string
  passages: Cut[]
}

/** The documents in a file, and what had to be left out of them. */
export type Extraction = { documents: Content[]; warnings: string[] }
