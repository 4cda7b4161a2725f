import { statedTitle } from '../../clean.ts'
import type { Parsed } from '../../content.ts'
import { encryptedError } from '../../errors.ts'
import { find, findAll, textOf, type Xml } from '../../xml.ts'
import type { Archive } from '../archive.ts'
import { attribute, child, childrenOf, isTrue } from '../elements.ts'
import { Omissions } from '../shown/omissions.ts'
import { type Piece, textDocument } from '../shown/paragraphs.ts'
import { deckOf, type Slide } from '../shown/slides.ts'
import { parseSheets } from './sheets.ts'
import { type Setting, Story } from './story.ts'
import { Styles } from './styles.ts'

/** The page styles or master slides, by name, and a reader for what stands on them. */
type Masters = { pages: Map<string | undefined, Xml>; story: Story }

function marginsOf({ pages, story }: Masters, name: string | undefined, kind: RegExp): Piece[] {
  return childrenOf(pages.get(name))
    .filter((margin) => kind.test(margin.name) && attribute(margin, 'display') !== 'false')
    .flatMap((margin) => story.read(margin))
}

function textOfDocument(content: Xml | undefined, setting: Setting, masters: Masters): Parsed {
  const text = child(content, 'body', 'text')
  const body = new Story(setting).read(text)
  const asked = findAll(text, 'p', 'h', 'table').map((block) =>
    setting.styles.property(
      block.name === 'table' ? 'table' : 'paragraph',
      attribute(block, 'style-name'),
      'master-page-name',
    ),
  )
  // A file keeps page styles that none of its pages has.
  const used = new Set([asked[0] || 'Standard', ...asked.filter(Boolean)])
  for (const name of used) used.add(attribute(masters.pages.get(name), 'next-style-name') ?? name)
  const all = (kind: RegExp) => [...used].flatMap((name) => marginsOf(masters, name, kind))
  return textDocument({ body, headers: all(/^header/), footers: all(/^footer/) }, setting.omissions)
}

function slidesOf(content: Xml | undefined, setting: Setting, masters: Masters): Parsed {
  const { styles, omissions } = setting
  const [deck] = childrenOf(child(content, 'body'))
  const story = new Story(setting)
  const classOf = (shape: Xml) => attribute(shape, 'class') ?? ''
  const isText = (shape: Xml) =>
    !isTrue(attribute(shape, 'placeholder')) && !/^(?:page-number|date-time|header|footer)$/.test(classOf(shape))
  const slides = childrenOf(deck, 'page').flatMap((page, index): Slide | [] => {
    const property = (key: string) =>
      styles.property('drawing-page', attribute(page, 'style-name'), key, 'drawing-page')
    if (property('visibility') === 'hidden') {
      omissions.add('slide')
      return []
    }
    const shapes = [...childrenOf(page), ...childrenOf(child(page, 'notes'))].filter(isText)
    const title = shapes.find((shape) => classOf(shape) === 'title')
    const master =
      property('background-objects-visible') === 'false'
        ? undefined
        : masters.pages.get(attribute(page, 'master-page-name'))
    const backdrop = [
      ...childrenOf(master).filter((shape) => !classOf(shape)),
      ...childrenOf(page).filter((shape) => classOf(shape) === 'footer'),
    ]
    const footer = childrenOf(deck, 'footer-decl').find(
      (each) => attribute(each, 'name') === attribute(page, 'use-footer-name'),
    )
    return {
      page: index + 1,
      title: (title ? story.block(title) : []).map(({ text }) => text).join(' '),
      body: shapes.filter((shape) => shape !== title).flatMap((shape) => story.block(shape)),
      margins: [
        ...backdrop.flatMap((shape) => masters.story.block(shape)),
        { text: property('display-footer') === 'false' ? '' : textOf(footer) },
      ],
    }
  })
  return deckOf(slides, omissions)
}

/** Reads an OpenDocument text, workbook, presentation or drawing. */
export async function parseOpenDocument(archive: Archive): Promise<Parsed> {
  const manifest = await archive.xml('META-INF/manifest.xml')
  if (find(manifest, 'encryption-data')) throw encryptedError()
  const objects = new Map<string, Xml>()
  for (const name of archive.names.filter((each) => each.endsWith('/content.xml')))
    objects.set(name.slice(0, -'/content.xml'.length), await archive.xml(name))
  const [shared] = childrenOf(await archive.xml('styles.xml'))
  const stylesOver = (part: Xml | undefined) =>
    new Styles()
      .add(child(shared, 'font-face-decls'))
      .add(child(shared, 'styles'))
      .add(child(part, 'font-face-decls'))
      .add(child(part, 'automatic-styles'))
  const omissions = new Omissions()
  const masters: Masters = {
    pages: new Map(findAll(shared, 'master-page').map((page) => [attribute(page, 'name'), page])),
    story: new Story({ styles: stylesOver(shared), omissions, objects, isMargin: true }),
  }
  const whole = findAll(manifest, 'file-entry').find((entry) => attribute(entry, 'full-path') === '/')
  let parsed: Parsed
  if (`${textOf(await archive.xml('mimetype'))} ${attribute(whole, 'media-type')}`.includes('spreadsheet')) {
    const setting = { styles: stylesOver(undefined), omissions, objects }
    parsed = await parseSheets(archive, setting, (page) => marginsOf(masters, page, /^(?:head|foot)er/))
  } else {
    const [content] = childrenOf(await archive.xml('content.xml'))
    const read = child(content, 'body', 'text') ? textOfDocument : slidesOf
    parsed = read(content, { styles: stylesOver(content), omissions, objects }, masters)
  }
  const meta = await archive.xml('meta.xml')
  const [title, creator] = ['title', 'initial-creator'].map((name) => statedTitle(textOf(find(meta, name))))
  return { ...parsed, title: title ?? parsed.title, creator }
}
