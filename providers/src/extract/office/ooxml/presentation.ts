import type { Parsed } from '../../content.ts'
import { find, findAll, type Xml } from '../../xml.ts'
import { type Archive, relationId } from '../archive.ts'
import { attribute, child, childrenOf, isTrue } from '../elements.ts'
import { Omissions } from '../shown/omissions.ts'
import { deckOf, type Slide } from '../shown/slides.ts'
import { lineOf } from './drawingText.ts'
import { graphicsOf, shapePieces, shapesOf } from './shapes.ts'

const furniture = new Set(['sldNum', 'hdr', 'dt', 'sldImg', 'ftr'])

const placeholder = (shape: Xml) => child(shape, 'nvSpPr', 'nvPr', 'ph')
const typeOf = (shape: Xml) => placeholder(shape) && (attribute(placeholder(shape), 'type') ?? 'body')
const isTitle = (shape: Xml) => /^(?:title|ctrTitle)$/.test(typeOf(shape) ?? '')
/** A date that is a field only says when the deck was last opened. */
const isFooter = (shape: Xml) => typeOf(shape) === 'ftr' || (typeOf(shape) === 'dt' && !find(shape, 'fld'))
const isOn = (part: Xml | undefined, name: string) => isTrue(attribute(part, name) ?? 'on')

/** A layout and its master. */
type Template = { layout?: Xml; master?: Xml }

async function templateOf(archive: Archive, layout: string): Promise<Template> {
  const master = (await archive.related(layout)).find(({ type }) => type === 'slideMaster')?.name ?? ''
  return {
    layout: child(await archive.xml(layout), 'sldLayout'),
    master: child(await archive.xml(master), 'sldMaster'),
  }
}

/** A placeholder takes its numbering and formatting from its twin in the layout, and then from the master. */
function stylesOf(shape: Xml, { layout, master }: Template): (Xml | undefined)[] {
  if (!placeholder(shape)) return []
  const indexOf = (each: Xml) => placeholder(each) && (attribute(placeholder(each), 'idx') ?? '0')
  const twin = findAll(layout, 'sp').find((each) => indexOf(each) === indexOf(shape))
  const kind = isTitle(shape) ? 'titleStyle' : typeOf(shape) === 'body' ? 'bodyStyle' : 'otherStyle'
  return [child(twin, 'txBody', 'lstStyle'), child(master, 'txStyles', kind)]
}

/** The text boxes of the layout and the master that show through a slide. Their placeholders only prompt. */
function backdropOf(slide: Xml | undefined, { layout, master }: Template): Xml[] {
  const parts = isOn(slide, 'showMasterSp') ? [layout, isOn(layout, 'showMasterSp') ? master : undefined] : []
  return parts
    .flatMap((part) => shapesOf(part, new Omissions()))
    .filter((shape) => shape.name === 'sp' && !placeholder(shape))
}

export async function parsePresentation(archive: Archive, main: string): Promise<Parsed> {
  const parts = await archive.related(main)
  const omissions = new Omissions()
  const templates = new Map<string, Template>()
  const slides: Slide[] = []
  for (const [index, entry] of childrenOf(find(await archive.xml(main), 'sldIdLst'), 'sldId').entries()) {
    const name = parts.find(({ id }) => id === relationId(entry))?.name ?? ''
    const slide = child(await archive.xml(name), 'sld')
    if (!slide || !isOn(slide, 'show')) {
      omissions.add(slide ? 'slide' : 'missing')
      continue
    }
    const related = await archive.related(name)
    const partOf = (kind: string) => related.find(({ type }) => type === kind)?.name ?? ''
    if (partOf('comments')) omissions.add('comment')
    const template = templates.get(partOf('slideLayout')) ?? (await templateOf(archive, partOf('slideLayout')))
    templates.set(partOf('slideLayout'), template)
    const graphics = await graphicsOf(archive, name, omissions)
    const read = (shape: Xml) => shapePieces(shape, graphics, omissions, stylesOf(shape, template))
    const isText = (shape: Xml) => !furniture.has(typeOf(shape) ?? '')
    const shapes = shapesOf(slide, omissions)
    const notes = shapesOf(await archive.xml(partOf('notesSlide')), omissions).filter(isText)
    const title = shapes.find(isTitle)
    slides.push({
      page: index + 1,
      title: title ? lineOf(read(title)) : '',
      body: [
        ...shapes.filter((shape) => shape !== title && isText(shape)).flatMap(read),
        ...notes.flatMap((shape) => shapePieces(shape, graphics, omissions)),
      ],
      margins: [...shapes.filter(isFooter), ...backdropOf(slide, template)].flatMap(read),
    })
  }
  return deckOf(slides, omissions)
}
