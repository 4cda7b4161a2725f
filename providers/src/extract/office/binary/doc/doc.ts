import type { Parsed } from '../../../content.ts'
import { Omissions } from '../../shown/omissions.ts'
import { asNotes, type Piece, textDocument } from '../../shown/paragraphs.ts'
import { DocFile, type Range, rangesOf } from './file.ts'
import { codes, numberOf, propertiesOf } from './properties.ts'
import { readStory, type Setting } from './story.ts'
import { DocStyles } from './styles.ts'

/** The parts of a flow that holds several, such as the footnotes. */
function partsOf(file: DocFile, story: 'footnotes' | 'endnotes' | 'margins'): Range[] {
  const whole = file.story(story)
  return rangesOf(file.structure(story), 0).map(({ start, end }) => ({
    start: whole.start + start,
    end: Math.min(whole.start + end, whole.end),
  }))
}

function notesOf(setting: Setting): Map<number, () => Piece[]> {
  const notes = new Map<number, () => Piece[]>()
  for (const kind of ['footnote', 'endnote'] as const) {
    const marks = rangesOf(setting.file.structure(`${kind}Marks`), 2)
    for (const [at, part] of partsOf(setting.file, `${kind}s`).entries())
      notes.set(marks[at]?.start ?? -1, () => asNotes(readStory(part, setting)))
  }
  return notes
}

/** After six rules for notes, each section has a header and a footer for even pages, for odd pages and for its first. */
function marginsOf(setting: Setting): { headers: Piece[]; footers: Piece[] } {
  const { file } = setting
  const parts = partsOf(file, 'margins')
  const hasEven = ((file.structure('settings')[0] ?? 0) & 1) === 1
  const hasFirst = rangesOf(file.structure('sections'), 12).some(({ data }) => {
    const stored = file.main.subarray(data.readUInt32LE(2))
    return (
      stored.length > 2 &&
      numberOf(propertiesOf(stored.subarray(2, 2 + stored.readUInt16LE(0))), codes.SFTitlePage) === 1
    )
  })
  const read = (even: number, odd: number, first: number) =>
    parts.flatMap((part, at) => {
      const isInUse = at >= 6 && (at % 6 === odd || (at % 6 === even && hasEven) || (at % 6 === first && hasFirst))
      return isInUse ? readStory(part, setting) : []
    })
  return { headers: [...read(0, 1, 4), ...readStory(file.story('marginBoxes'), setting)], footers: read(2, 3, 5) }
}

/** Reads a document of Word 97 to 2003, from its main stream and a way to get the others. */
export function parseDoc(main: Buffer, stream: (name: string) => Buffer | undefined): Parsed {
  const file = new DocFile(main, stream)
  const omissions = new Omissions()
  const setting = { file, omissions, styles: new DocStyles(file) }
  const body = readStory(file.story('body'), { ...setting, notes: notesOf(setting) })
  const boxes = readStory(file.story('boxes'), setting).map(({ level: _, ...piece }) => piece)
  const comments = file.story('comments')
  if (comments.end > comments.start) omissions.add('comment')
  return textDocument({ body: [...body, ...boxes], ...marginsOf({ ...setting, isMargin: true }) }, omissions)
}
