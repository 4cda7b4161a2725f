import type { Parsed } from '../../content.ts'
import { find, findAll } from '../../xml.ts'
import { type Archive, relationId } from '../archive.ts'
import { attribute, childrenOf, switchAt } from '../elements.ts'
import { Omissions } from '../shown/omissions.ts'
import { asNotes, type Piece, textDocument } from '../shown/paragraphs.ts'
import { graphicsOf } from './shapes.ts'
import { type StorySetting, WordStory } from './wordStory.ts'
import { WordStyles } from './wordStyles.ts'

export async function parseWord(archive: Archive, main: string): Promise<Parsed> {
  const related = await archive.related(main)
  const partOf = (type: string) => related.find((each) => each.type === type)?.name ?? `word/${type}.xml`
  const omissions = new Omissions()
  const styles = new WordStyles(await archive.xml(partOf('styles')), await archive.xml(partOf('numbering')))
  const storyOf = async (part: string, more: Partial<StorySetting> = {}) =>
    new WordStory({ styles, omissions, graphics: await graphicsOf(archive, part, omissions), ...more })

  const notes = new Map<string, () => Piece[]>()
  for (const kind of ['footnote', 'endnote']) {
    const story = await storyOf(partOf(`${kind}s`))
    for (const note of findAll(await archive.xml(partOf(`${kind}s`)), kind))
      notes.set(`${kind}Reference ${attribute(note, 'id')}`, () => asNotes(story.read(note)))
  }
  const text = find(await archive.xml(main), 'body')
  if (!text) throw new Error('its main part is missing')
  const story = await storyOf(main, { noteAt: (mark) => notes.get(`${mark.name} ${attribute(mark, 'id')}`)?.() ?? [] })
  const body = story.read(text)

  // Word keeps the header of the first page, and of even pages, after they are switched off.
  const sections = findAll(text, 'sectPr')
  const isInUse: Record<string, boolean | undefined> = {
    default: true,
    first: sections.some((section) => switchAt(section, 'titlePg')),
    even: switchAt(childrenOf(await archive.xml(partOf('settings')))[0], 'evenAndOddHeaders'),
  }
  async function margins(kind: string): Promise<Piece[]> {
    const references = sections.flatMap((section) => childrenOf(section, `${kind}Reference`))
    const ids = new Set(references.filter((each) => isInUse[attribute(each, 'type') ?? 'default']).map(relationId))
    const pieces: Piece[] = []
    for (const id of ids) {
      const part = related.find((each) => each.id === id)?.name ?? ''
      pieces.push(...(await storyOf(part, { isMargin: true })).read(await archive.xml(part)))
    }
    return pieces
  }
  return textDocument({ body, headers: await margins('header'), footers: await margins('footer') }, omissions)
}
