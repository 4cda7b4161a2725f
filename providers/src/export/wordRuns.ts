// A line as Word's runs, with its footnotes.
import type { Line } from '@scholar-swarm/sdk/report'
import { Bookmark, ExternalHyperlink, FootnoteReferenceRun, type ParagraphChild, SimpleField, TextRun } from 'docx'
import { colours, type Piece, piecesOf, rightToLeft } from './layout.ts'

const turned = rightToLeft.source
const straight = `[\\p{L}--${turned}]`
/** A stretch that runs against its paragraph, with the spaces and signs inside it. */
const islands = {
  inStraight: new RegExp(`${turned}(?:[^${straight}]*${turned})?\\p{M}*`, 'gv'),
  inTurned: new RegExp(
    `${straight}(?:[^${turned}]*[${straight}\\d%])?|[\\-−]?\\p{Sc}?\\d(?:[\\d.,:\\/\\-]*\\d)?%?`,
    'gv',
  ),
}

/** Word does not work out from the letters which way a run goes, and must be told. */
function byDirection(pieces: Piece[], isTurned: boolean): (Piece & { isTurned: boolean })[] {
  const whole = pieces.map(({ text }) => text).join('')
  const ways = new Array<boolean>(whole.length).fill(isTurned)
  for (const { 0: island, index } of whole.matchAll(isTurned ? islands.inTurned : islands.inStraight))
    ways.fill(!isTurned, index, index + island.length)
  let start = 0
  return pieces.flatMap((piece) => {
    const own = ways.slice(start, start + piece.text.length)
    start += own.length
    const cuts = [...own.keys()].filter((at) => own[at] !== own[at - 1])
    if (piece.mark) return { ...piece, isTurned }
    return cuts.map((cut, at) => ({ ...piece, text: piece.text.slice(cut, cuts[at + 1]), isTurned: own[cut] === true }))
  })
}

/** `cited` gains each mark as it is first met, so that a footnote's number is its place there. */
export function runsOf(spans: Line, isTurned: boolean, cited: number[]): ParagraphChild[] {
  function referenceTo(mark: number): ParagraphChild {
    const bookmark = `_Ref${mark}`
    if (!cited.includes(mark))
      return new Bookmark({ id: bookmark, children: [new FootnoteReferenceRun(cited.push(mark))] })
    // A cross-reference, which follows its footnote when that is renumbered.
    const again = new SimpleField(`NOTEREF ${bookmark} \\f \\h`)
    again.addChildElement(new TextRun({ text: `${cited.indexOf(mark) + 1}`, style: 'FootnoteReference' }))
    return again
  }

  return byDirection(piecesOf(spans), isTurned).flatMap((piece, at, all) => {
    const { text, mark, isStrong, isAside, href } = piece
    const way = piece.isTurned ? { rightToLeft: true } : {}
    if (mark) {
      const comma = all[at - 1]?.mark ? [new TextRun({ ...way, text: ',', style: 'FootnoteReference' })] : []
      return [...comma, referenceTo(mark)]
    }
    const look = { ...way, bold: isStrong, ...(href ? { style: 'Hyperlink' } : isAside && { color: colours.soft }) }
    const run = new TextRun({ ...look, text })
    return href ? new ExternalHyperlink({ link: href, children: [run] }) : run
  })
}
