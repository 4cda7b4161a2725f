import { cleanLine } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'
import { gridBlock } from '../grid.ts'
import { parseFragment } from '../html/html.ts'
import { parseFlatOffice } from '../office/flat.ts'
import { findAll, parseXml, textOf, type Xml } from '../xml.ts'
import { isTable, tableBlock } from './xmlTable.ts'
import { holdsStruck, isFormatting, isUnshown, lineOf } from './xmlText.ts'

type Fields = [name: string, value: string][]

/** A field that a record repeats this often is a list of its own. */
const maxListed = 20

// The names that JATS, DocBook, TEI and their like have in common.
const paragraph = /^(?:p|para|simpara)$/
const section = /^(?:sec|sect\d|section|chapter|div\d?|appendix|abstract)$/
const heading = /^(?:title|head|heading)$/
/** Attributes that are there for programs. */
const technical = /^(?:xmlns|xsi:|xml:|style$|class$)/

const elementsOf = (parent: Xml) => parent.children.filter((child) => typeof child !== 'string')
const hasOwnText = (element: Xml) => element.children.some((child) => typeof child === 'string' && child.trim())
const isField = (element: Xml) => hasOwnText(element) || elementsOf(element).every(isFormatting)
const isProse = (element: Xml) => paragraph.test(element.name) || (hasOwnText(element) && textOf(element).length > 300)

function attributesOf({ attributes }: Xml): Fields {
  return Object.entries(attributes).filter(([name, value]) => value.trim() && !technical.test(name))
}

/** A record's values by name: its attributes, its fields and theirs. Nothing, if it holds prose, a list or a table. */
function fieldsOf(record: Xml, prefix = ''): Fields | undefined {
  const own = attributesOf(record).map(([name, value]): [string, string] => [`${prefix}${name}`, value])
  if (isProse(record) || isTable(record) || isMarkup(record)) return undefined
  if (isField(record)) return [[prefix.trim() || record.name, cleanLine(lineOf(record))], ...own]
  const children = elementsOf(record).filter((child) => !isUnshown(child))
  const groups = [...Map.groupBy(children, ({ name }) => name)]
  const inner = groups.map(([name, [first, ...others]]): Fields | undefined => {
    if (!first || others.length === 0) return first && fieldsOf(first, `${prefix}${name} `)
    const all = [first, ...others]
    const isShortList = all.length <= maxListed && all.every((each) => isField(each) && fieldsOf(each)?.length === 1)
    return isShortList ? [[prefix + name, all.map((each) => cleanLine(lineOf(each))).join(', ')]] : undefined
  })
  return inner.every((fields) => fields !== undefined) ? [...own, ...inner.flat()] : undefined
}

/** Feeds carry HTML as text. */
const isMarkup = (element: Xml) =>
  hasOwnText(element) && /<\/(?:p|div|a|li|span|b|em|strong)>|<br ?\/?>/.test(textOf(element))

function recordBlocks(name: string, all: readonly Fields[]): Block[] {
  const records = all.map((fields) => new Map(fields.filter(([, value]) => value))).filter(({ size }) => size > 0)
  const columns = [...new Set(records.flatMap((record) => [...record.keys()]))]
  if (records.length > 1 && columns.length > 1) {
    const rows = [columns, ...records.map((record) => columns.map((column) => record.get(column) ?? ''))]
    return [gridBlock({ rows: rows.map((cells) => ({ cells })), headerRows: 1, hasSpans: true, isSheet: true })]
  }
  return records.map((record) => {
    const text = [...record].map(([field, value]) => `${field}: ${value}`).join('; ')
    return { text: record.has(name) ? text : `${name} — ${text}` }
  })
}

/** "ship, id 4, Tern" */
function labelOf(element: Xml): string {
  const name = elementsOf(element).find((child) => /^(?:name|title|id)$/i.test(child.name) && isField(child))
  return [element.name, ...attributesOf(element).map((each) => each.join(' ')), name && lineOf(name)]
    .filter(Boolean)
    .join(', ')
}

/**
 * Prose becomes paragraphs, and records of one kind a table. In data, what stands around them is a heading, so that they keep
 * their context. In an article only the titles of sections are.
 */
async function blocksUnder(parent: Xml, level: number, isArticle: boolean): Promise<Block[]> {
  const children = elementsOf(parent).filter((child) => !isUnshown(child))
  const parts: Block[][] = []
  const headed: Block[][] = []
  let records: Fields[] = []
  let number = ''
  for (const [at, child] of children.entries()) {
    const next = children[at + 1]
    if (isArticle && child.name === 'label' && next && (isProse(next) || heading.test(next.name))) {
      number = `${lineOf(child)} `
      continue
    }
    const isHeading = isArticle && heading.test(child.name) && section.test(parent.name)
    const fields = isHeading ? undefined : fieldsOf(child)
    if (fields) records.push(fields)
    if (!fields || next?.name !== child.name) {
      parts.push(recordBlocks(child.name, records))
      records = []
    }
    if (fields) continue
    if (isHeading) parts.push([{ text: number + lineOf(child), level }])
    else if (isTable(child)) parts.push([tableBlock(child)])
    else if (isMarkup(child))
      parts.push((await parseFragment(textOf(child))).blocks.map(({ level: _, ...block }) => block))
    else if (isProse(child)) parts.push([{ text: number + lineOf(child) }])
    else if (isArticle) parts.push(await blocksUnder(child, level + 1, isArticle))
    else headed.push([{ text: labelOf(child), level }], await blocksUnder(child, level + 1, isArticle))
    number = ''
  }
  return [...parts, ...headed].flat()
}

/** Reads XML of any kind. No schema is known, so the names of its elements and attributes label its values. */
export async function parseXmlDocument(text: string): Promise<Parsed> {
  const tree = await parseXml(text)
  const [root, ...others] = elementsOf(tree)
  const office = await parseFlatOffice(root)
  if (office) return office
  if (root?.name === 'svg') return { blocks: findAll(root, 'text').map((each) => ({ text: lineOf(each) })) }
  const [title] = findAll(tree, 'article-title', 'title')
  const isArticle = findAll(tree, 'p', 'para', 'simpara').length > 0
  const isWrapper = root && others.length === 0 && !isField(root) && !isTable(root) && attributesOf(root).length === 0
  return {
    title: title && cleanLine(lineOf(title)),
    blocks: await blocksUnder(isWrapper ? root : tree, 1, isArticle),
    warnings: holdsStruck(tree) ? ['Text that is struck out was left out.'] : [],
  }
}
