import { textOf, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, switchAt, valueAt } from '../elements.ts'
import { type Formatter, plainNumber } from '../shown/numberFormats.ts'
import type { Look, Run } from '../shown/runs.ts'

/** A run that has no `look` takes its cell's. */
type RichText = { text: string; look?: Look }[]

function lookOf(font: Xml | undefined): Look {
  const position = valueAt(font, 'vertAlign')
  return {
    isStruck: switchAt(font, 'strike'),
    isBold: switchAt(font, 'b'),
    rise: Number(position === 'superscript') - Number(position === 'subscript'),
    font: valueAt(font, 'name') ?? valueAt(font, 'rFont'),
  }
}

const unescaped = (text: string) =>
  text.replace(/_x([0-9A-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))

/** Without the pronunciation guides that Japanese text carries. */
export function richText(item: Xml | undefined): RichText {
  return childrenOf(item, 't', 'r').map((part) => {
    const font = child(part, 'rPr')
    return { text: unescaped(textOf(part.name === 't' ? part : child(part, 't'))), look: font && lookOf(font) }
  })
}

/** Returns a function that gives what a cell shows, or nothing if it has no value. */
export function cellReader(
  styles: Xml | undefined,
  strings: readonly RichText[],
  formatter: Formatter,
): (cell: Xml) => Run[] | undefined {
  const custom = new Map(
    childrenOf(child(styles, 'numFmts')).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  )
  const listed = (name: string) =>
    childrenOf(child(styles, name)).map(
      (each) => child(each, 'Fallback')?.children.find((node) => typeof node !== 'string') ?? each,
    )
  const fonts = listed('fonts').map(lookOf)
  const formats = listed('cellXfs').map(({ attributes: { numFmtId = '0', fontId = '0' } }) => ({
    look: fonts[Number(fontId)],
    show: formatter(custom.get(numFmtId) ?? Number(numFmtId)),
    isBlank: custom.get(numFmtId) === ';;;',
  }))
  return (cell) => {
    const { look, show = plainNumber, isBlank } = formats[Number(cell.attributes.s ?? 0)] ?? {}
    const [type = 'n', value] = [attribute(cell, 't'), textOf(child(cell, 'v'))]
    if (value === '' && !child(cell, 'is')) return type === 'str' && child(cell, 'v') ? [] : undefined
    let parts: RichText = [{ text: unescaped(value) }]
    if (child(cell, 'is')) parts = richText(child(cell, 'is'))
    else if (type === 's') parts = strings[Number(value)] ?? []
    else if (type === 'b') parts = [{ text: value === '1' || value === 'true' ? 'TRUE' : 'FALSE' }]
    else if (type === 'd') parts = [{ text: value.replace(/T00:00(?::00[.0]*)?Z?$/, '').replace('T', ' ') }]
    else if (type === 'n' && Number.isFinite(Number(value)) && !isBlank) parts = [{ text: show(Number(value)) }]
    return parts.map((part) => ({ ...(part.look ?? look), text: part.text, isHidden: isBlank }))
  }
}
