/** A piece of text on a page, in points from the top left. `y` is its baseline. */
export type Run = {
  text: string
  left: number
  right: number
  y: number
  size: number
  /** The font of its first letter. PDF.js tells fonts apart, but does not say which is bold. */
  font?: string
  /** The text before the font changes, if it does. */
  lead?: string
  /** It holds something that was filled into a form. */
  isEntry?: boolean
  /** The runs that a cell was merged from. */
  runs?: Run[]
}
