import type { Passage } from '@scholar-swarm/sdk'

/** A paragraph, list item or table row on one line, or a heading when it has a `level` (1 is the outermost). */
export type Block = { text: string; level?: number; page?: number; isRow?: boolean; quoted?: true }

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
