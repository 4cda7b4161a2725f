import { inCodePage } from '../shown/codePages.ts'
import { type Group, groupsIn, isGroup, paramOf, type Token } from './groups.ts'

export type Font = { name: string; codePage: number }

const signs: Record<string, string> = {
  '\\': '\\',
  '{': '{',
  '}': '}',
  '~': ' ',
  _: '-',
  tab: ' ',
  line: '\n',
  emspace: ' ',
  enspace: ' ',
  qmspace: ' ',
  emdash: '—',
  endash: '–',
  bullet: '•',
  lquote: '‘',
  rquote: '’',
  ldblquote: '“',
  rdblquote: '”',
  zwj: '\u200D',
  zwnj: '\u200C',
  pmartabql: ' ',
  pmartabqc: ' ',
  pmartabqr: ' ',
}

/** The code page of each character set that a font may name. That of symbol fonts has no letters of its own. */
const codePages: Record<number, number> = {
  0: 1252,
  2: 1252,
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
}

/** A group's text and its other items, in order. The code page is asked for anew, since a control word may change the font. */
export function* contentsOf(
  group: Group,
  state: { fallbackLength: number },
  codePage: () => number,
): Generator<string | Token | Group> {
  let bytes: Buffer[] = []
  // A Unicode character is followed by a stand-in for old programs.
  let toSkip = 0
  for (const item of [...group.items, {}]) {
    if (!isGroup(item) && item.data) {
      bytes.push(item.data.subarray(toSkip))
      toSkip = Math.max(0, toSkip - item.data.length)
      continue
    }
    if (bytes.length > 0) yield inCodePage(Buffer.concat(bytes), codePage())
    bytes = []
    const isStandIn = toSkip > 0
    toSkip = 0
    if (isGroup(item)) yield item
    else if (item.word === 'u') {
      toSkip = state.fallbackLength
      yield String.fromCharCode(item.param ?? 0)
    } else if (item.word === 'uc') state.fallbackLength = Math.max(item.param ?? 1, 0)
    else if (!Object.hasOwn(signs, item.word ?? '')) yield item
    else if (!isStandIn || /^(?:tab|line)$/.test(item.word ?? '')) yield signs[item.word ?? ''] ?? ''
  }
}

/** The text directly in a group, such as a name. */
export function ownText(group: Group | undefined, codePage: number): string {
  const contents = group ? [...contentsOf(group, { fallbackLength: 1 }, () => codePage)] : []
  return contents.filter((item) => typeof item === 'string').join('')
}

/** The fonts by their numbers. Each may have a group of its own, or all may stand in one. */
export function fontsOf(root: Group, usualPage: number): Map<number, Font> {
  const fonts = new Map<number, Font>()
  const [table] = groupsIn(root, 'fonttbl')
  let font: Font = { name: '', codePage: usualPage }
  for (const item of table?.items.flatMap((each) => (isGroup(each) ? each.items : each)) ?? []) {
    if (isGroup(item)) continue
    const { word, param = 0, data } = item
    if (word === 'f') {
      font = { name: '', codePage: usualPage }
      fonts.set(param, font)
    } else if (word === 'fcharset' && usualPage !== 65001) font.codePage = codePages[param] ?? usualPage
    else if (word === 'cpg') font.codePage = param
    else if (data) font.name = (font.name + data.toString('latin1')).replace(/^ +|;.*/g, '')
  }
  return fonts
}

export function codePageOf(root: Group): number {
  return (
    paramOf(root, 'ansicpg') ||
    (paramOf(root, 'mac') ? 10000 : paramOf(root, 'pc') ? 437 : paramOf(root, 'pca') ? 850 : 1252)
  )
}
