const warnings = {
  hidden: 'Hidden text was left out. Unhide it to include it.',
  struck: 'Text that is struck out, or deleted in a tracked change, was left out.',
  comment: 'Comments were left out. Move what they say into the text to include it.',
  sheet: 'A hidden sheet was left out. Unhide it to include it.',
  cells: 'Hidden or filtered rows or columns were left out, also of counts and sums. Show them to include them.',
  slide: 'A hidden slide was left out. Unhide it to include it.',
  object:
    'An embedded object, such as a sheet, an equation or a control, was not read. Save the file as PDF to read it.',
  chart: 'The figures of a chart were not read. Add them as a table to include them.',
  picture: 'Any text in its pictures was not read. Save a picture of text as a file of its own to read it.',
  prompt: 'A field of a form was not filled in, and its prompt was left out.',
  missing: 'A part of it is missing. Get a fresh copy, or save it again.',
  symbol: 'A character of a symbol font has no known meaning, and stands as \uFFFD.',
}

/** Stands in a sentence for an object that was not read, such as an equation of the older kind. */
export const gapMark = '[…]'

/** A narrower picture is a logo or an icon. */
const minPictureWidthCm = 8

/** What a reader had to leave out of a file, each kind said once. */
export class Omissions {
  readonly #said = new Set<string>()

  add(kind: keyof typeof warnings): void {
    this.#said.add(warnings[kind])
  }

  /** Notes an object that is part of a line, and returns what stands for it. */
  addInlineObject(): string {
    this.add('object')
    return gapMark
  }

  addPicture(widthCm: number): void {
    if (widthCm >= minPictureWidthCm) this.add('picture')
  }

  addUncalculated(sheet: string): void {
    this.#said.add(
      `Formulas in the sheet "${sheet}" have no saved value. Open it in a spreadsheet program and save it.`,
    )
  }

  get warnings(): string[] {
    return [...this.#said]
  }
}
