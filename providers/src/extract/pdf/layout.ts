import type { Parsed } from '../content.ts'
import { withoutContents } from './contents.ts'
import { withoutExhibitIndex } from './exhibits.ts'
import { withWholeHeading } from './filing.ts'
import { withoutFurniture } from './furniture.ts'
import { type Marked, markHeadings } from './headings.ts'
import { withoutLineNumbers } from './lineNumbers.ts'
import { gatherLines, type Line } from './lines.ts'
import { inPageOrder } from './order.ts'
import { rankHeadings } from './outline.ts'
import { joinOverPages } from './pageBreaks.ts'
import { pageParagraphs } from './paragraphs.ts'
import type { Run } from './run.ts'
import { documentStyle, pageStyle, type Style } from './style.ts'
import { joinTablesOverPages } from './tables/pageTables.ts'

/** The largest type on the first page, if it is well above that of the text. */
function titleOf(cover: readonly Marked[], style: Style): string | undefined {
  const large = cover.filter(({ look }) => look && look.size > style.size * 1.25)
  return large.sort((a, b) => (b.look?.size ?? 0) - (a.look?.size ?? 0))[0]?.text
}

/** Turns each page's runs, upright and in other directions, into the document's headings, paragraphs and tables. */
export function layOut(directions: readonly Run[][][]): Pick<Parsed, 'title' | 'blocks'> & { cover: Line[] } {
  const upright = withoutLineNumbers(directions.map(([runs = []]) => runs))
  const printed = directions.map(([, ...turned], index) =>
    [upright[index] ?? [], ...turned].flatMap((runs) => inPageOrder(gatherLines(runs))),
  )
  const style = documentStyle(printed.flat())
  const content = withoutContents(withoutFurniture(printed, style)).map((lines) => lines.map(withWholeHeading))
  const marked = withoutExhibitIndex(content, style).map((lines) => {
    const own = pageStyle(lines, style)
    return markHeadings(pageParagraphs(lines, own), lines, own)
  })
  const title = titleOf(marked[0] ?? [], style)
  rankHeadings(marked)
  const pages = marked.map((page) => page.filter(({ text }) => text))
  joinTablesOverPages(pages)
  joinOverPages(pages, style)
  const blocks = pages.flatMap((page, index) =>
    page.map(({ lines, look, edges, ...block }) => ({ ...block, page: index + 1 })),
  )
  // A line drawn with underscores says nothing, nor does a footnote's mark that was drawn apart from its text.
  return { title, cover: printed[0] ?? [], blocks: blocks.filter(({ text }) => !/^(?:[\s_]*|\(\w\))$/.test(text)) }
}
