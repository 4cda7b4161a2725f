// A bundle holds no source text that its Markdown does not show. The notes show what it needs and the rest has not.
import { isOfWholeSource } from '../evidence/wholeSource.ts'
import { piecesOf } from '../protocol/excerpt.ts'
import { type Block, cite, fact, type Item, joined, type Line, line, list, section } from './blocks.ts'
import { type Outline, plainLine } from './outline.ts'
import type { Findings, ResultClaim } from './result.ts'

function factsOfLine(spans: Line): string[] {
  return spans.flatMap((span) => {
    if (typeof span === 'string' || span.type === 'cite' || span.type === 'label') return []
    return span.type === 'fact' ? span.text : factsOfLine(span.text)
  })
}

/** The facts that Markdown prints. */
export function factsIn(blocks: Block[]): string[] {
  const ofItems = (items: Item[] = []): string[] =>
    items.flatMap((item) => [...factsOfLine(item.text), ...ofItems(item.items)])
  return blocks.flatMap((block) => {
    if (block.type === 'details' || block.type === 'chart') return []
    if (block.type === 'group') return factsIn(block.blocks)
    if (block.type === 'list') return ofItems(block.items)
    return factsOfLine(block.type === 'table' ? [block.columns, ...block.rows].flat(2) : block.text)
  })
}

/** The question, the facts of some blocks, and `more`. It has any text that is a part of one of them. */
export function textsShownBy({ question }: Findings, blocks: Block[], more: string[] = []) {
  let all = [question, ...factsIn(blocks), ...more].map(plainLine).join('\n')
  return {
    has: (text: string) => all.includes(plainLine(text)),
    add(text: string): void {
      all += `\n${plainLine(text)}`
    },
  }
}

/** An ask's evidence holds the wording of its claims, and it is a claim's wording that picks the cells beside its own. */
const isWordingNeeded = ({ cell }: ResultClaim, { ask }: Findings) => ask !== undefined || Boolean(cell?.beside.length)

export function statementsToNote({ citations }: Outline, result: Findings): string[] {
  return citations.flatMap(({ claim }) => (isWordingNeeded(claim, result) ? claim.text : []))
}

/** The sentences or cells that were sealed with a quote, without what parts them. */
function sealedWith({ context }: ResultClaim): string[] {
  const pieces = (context?.text.split('\n') ?? []).flatMap((each) => piecesOf(each, context?.labels !== undefined))
  return pieces.map((piece) => piece.replace(/(?:[;.]| —)?\s*$/, ''))
}

/** Each text of a claim's place, with the word that leads it in. */
function textsOf(claim: ResultClaim, result: Findings): [lead: string, text: string | undefined][] {
  const { quote, context, figure, tally, source } = claim
  const led = (lead: string, texts: (string | undefined)[] = []) =>
    texts.map((text): [string, string | undefined] => [lead, text])
  return [
    ...led('', [context?.text ? quote : undefined, ...sealedWith(claim)]),
    ...led('under', context?.heading?.split(' > ')),
    ...led(
      isOfWholeSource(claim) ? 'its source begins under' : 'labelled',
      context?.labels?.flatMap((label) => label.split(/ — | > /)),
    ),
    ...led('read as', [figure?.measure, figure?.subject, tally?.query.column]),
    ...led('stated as', [isWordingNeeded(claim, result) ? claim.text : undefined]),
    ...led('about', [source.subject]),
    ...led('by', [source.author, ...(source.authors ?? [])]),
    ...led('in place of', source.replaces),
    ...led('replaced by', [source.replacedBy?.source]),
  ]
}

export function notesOf({ citations }: Outline, result: Findings, above: Block[]): Block[] {
  const shown = textsShownBy(result, above)
  // A calculation's own place is that of its first operand, which has the note.
  const inOrder = citations.toSorted((a, b) => Number(Boolean(a.working)) - Number(Boolean(b.working)))
  const notes = inOrder.flatMap(({ mark, claim }): Line[] => {
    const parts: Line[] = []
    let last = ''
    for (const [lead, text] of textsOf(claim, result)) {
      if (!text || shown.has(text)) continue
      shown.add(text)
      parts.push(line`${lead !== last && line`${lead} `}“${fact(text)}”`)
      last = lead
    }
    return parts.length > 0 ? [line`${cite(mark)} ${joined(parts, ', ')}`] : []
  })
  return section('Context of the citations', list(notes))
}
