import { statedTitle } from '../../clean.ts'
import type { Parsed } from '../../content.ts'
import { Omissions } from '../shown/omissions.ts'
import { type Piece, textDocument } from '../shown/paragraphs.ts'
import { codePageOf, fontsOf, ownText } from './characters.ts'
import { type Group, groupsIn, isGroup, paramOf, parseGroups } from './groups.ts'
import { RtfStory } from './story.ts'

function hasWord(group: Group, word: string): boolean {
  return group.items.some((item) => (isGroup(item) ? hasWord(item, word) : item.word === word))
}

export async function parseRtf(bytes: Uint8Array): Promise<Parsed> {
  const { root, isWhole } = await parseGroups(bytes)
  const codePage = codePageOf(root)
  const omissions = new Omissions()
  if (!isWhole) omissions.add('missing')
  const styles =
    groupsIn(root, 'stylesheet')[0]
      ?.items.filter(isGroup)
      .filter(({ isOptional }) => !isOptional) ?? []
  const [headers, footers]: [Piece[], Piece[]] = [[], []]
  // Word keeps the header of the first page, and of left pages, after they are switched off.
  const isOff: Record<string, boolean> = { f: !hasWord(root, 'titlepg'), l: !hasWord(root, 'facingp') }
  const body = new RtfStory({
    codePage,
    omissions,
    fonts: fontsOf(root, codePage),
    usualFont: paramOf(root, 'deff') ?? 0,
    styleNames: new Map(
      styles.map((style) => [
        paramOf(style, 's') ?? 0,
        ownText(style, codePage)
          .replace(/[,;].*/, '')
          .trim(),
      ]),
    ),
    addMargin(name, pieces) {
      const margins = name.startsWith('header') ? headers : footers
      if (!isOff[name.charAt(6)]) margins.push(...pieces)
    },
  }).read(root)
  const parsed = textDocument({ body, headers, footers }, omissions)
  const [title, creator] = ['title', 'author'].map((name) =>
    statedTitle(ownText(groupsIn(groupsIn(root, 'info')[0], name)[0], codePage)),
  )
  return { ...parsed, title: title ?? parsed.title, creator }
}
