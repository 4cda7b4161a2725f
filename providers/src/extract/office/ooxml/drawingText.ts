import { textOf, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, isTrue, numberIn } from '../elements.ts'
import { officeMath } from '../shown/math.ts'
import { Counter, type Level } from '../shown/numbering.ts'
import type { Omissions } from '../shown/omissions.ts'
import { type Piece, paragraphPieces } from '../shown/paragraphs.ts'
import { type Look, layered, type Run } from '../shown/runs.ts'
import { bulletLabel, inFont } from '../shown/symbols.ts'

/** Of the forms in which a program saved something, the one for new programs. */
export const chosen = (alternatives: Xml) => child(alternatives, 'Choice') ?? child(alternatives, 'Fallback')

function lookOf(properties: Xml | undefined): Look {
  const [strike, bold] = [attribute(properties, 'strike'), attribute(properties, 'b')]
  return {
    isStruck: strike === undefined ? undefined : strike !== 'noStrike',
    isBold: bold === undefined ? undefined : isTrue(bold),
    rise: numberIn(properties, 'baseline'),
    font: attribute(child(properties, 'latin'), 'typeface'),
  }
}

function runsOf(parent: Xml | undefined, inherited: Look): Run[] {
  return childrenOf(parent).flatMap((part): Run | Run[] => {
    if (part.name === 'br') return { text: '\n' }
    if (part.name === 'AlternateContent') return runsOf(chosen(part), inherited)
    if (part.name === 'm') return { text: childrenOf(part).map(officeMath).join('') }
    if (part.name !== 'r' && (part.name !== 'fld' || attribute(part, 'type') === 'slidenum')) return []
    const properties = child(part, 'rPr')
    const symbolFont = attribute(child(properties, 'sym'), 'typeface')
    const text = textOf(child(part, 't')).replace(/[\uF020-\uF0FF]/g, (code) => inFont(code, symbolFont))
    return { ...layered(inherited, lookOf(properties)), text: text.replaceAll('_x000B_', '\n') }
  })
}

/** From a scheme's name, such as `alphaLcParenR` for `a)`. */
function levelOf(bullet: Xml, depth: number): Level {
  const scheme = attribute(bullet, 'type') ?? ''
  const [, kind, size] = /^(alpha|roman)([LU])c/.exec(scheme) ?? []
  const format = kind ? (size === 'U' ? 'upper' : 'lower') + (kind === 'alpha' ? 'Letter' : 'Roman') : 'decimal'
  const after = scheme.includes('Paren') ? ')' : scheme.endsWith('Plain') ? '' : '.'
  return {
    format,
    pattern: `${scheme.endsWith('Both') ? '(' : ''}%${depth + 1}${after}`,
    start: numberIn(bullet, 'startAt') ?? 1,
  }
}

/**
 * The paragraphs of a shape, a table's cell or a chart's title.
 *
 * @param styles The list styles that it inherits from a layout and a master, nearest first.
 */
export function drawingPieces(
  body: Xml | undefined,
  omissions: Omissions,
  styles: readonly (Xml | undefined)[] = [],
): Piece[] {
  const lists: ({ counter: Counter; level: Level } | undefined)[] = []
  return childrenOf(body, 'p').flatMap((paragraph) => {
    const own = child(paragraph, 'pPr')
    const depth = Math.min(Math.max(numberIn(own, 'lvl') ?? 0, 0), 8)
    const inherited = [child(body, 'lstStyle'), ...styles].map((style) => child(style, `lvl${depth + 1}pPr`))
    const nearest = (...names: string[]) => [own, ...inherited].flatMap((each) => childrenOf(each, ...names))[0]
    const runs = runsOf(paragraph, layered(...inherited.map((each) => lookOf(child(each, 'defRPr'))).reverse()))
    if (!runs.some(({ text }) => text.trim())) return []
    const bullet = nearest('buAutoNum', 'buChar', 'buNone', 'buBlip')
    const [level, before] = [bullet?.name === 'buAutoNum' ? levelOf(bullet, depth) : undefined, lists[depth]]
    // A list goes on past deeper paragraphs, and starts again after any other.
    const goesOn = before && JSON.stringify(before.level) === JSON.stringify(level)
    lists.length = depth
    lists[depth] = goesOn ? before : level && { counter: new Counter(), level }
    const label =
      lists[depth]?.counter.next(
        Array.from({ length: depth + 1 }, () => level),
        depth,
      ) ?? bulletLabel(attribute(bullet, 'char') ?? '', attribute(nearest('buFont'), 'typeface'))
    return paragraphPieces(runs, omissions, { label })
  })
}

export const lineOf = (pieces: readonly Piece[]) => pieces.map(({ text }) => text).join(' ')
