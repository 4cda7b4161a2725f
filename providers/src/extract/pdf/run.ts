/** A piece of text on a page, in points from the top left. `y` is its baseline. */
export type Run = {
  text: string
  left: number
  right: number
  y: number
  size: number
  /** The font of its first letter. */
  font?: string
  /** Its font's name says so. */
  isBold?: boolean
  /** The text before the font changes, if it does. */
  lead?: string
  /** It holds something that was filled into a form. */
  isEntry?: boolean
  /** It stands for a whole ruled table, and its text only tells that from others. */
  ruled?: Ruled
  /** The runs that a cell was merged from. */
  runs?: Run[]
}

/** The runs in each cell, by row and column. A merged cell's stand in all its places. `edges` are the right edges of the columns. */
export type Ruled = { rows: Run[][][]; edges: number[] }
