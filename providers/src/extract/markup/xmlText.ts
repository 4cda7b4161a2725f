// Running text in XML, by the names that JATS, DocBook, TEI and their like have in common.

import { mathMl } from '../office/shown/math.ts'
import { lowered, raised } from '../office/shown/runs.ts'
import { textOf, type Xml } from '../xml.ts'

const formatting =
  /^(?:[biurta]|em|strong|span|italic|bold|underline|sc|emphasis|hi|ins|add|su[bp](?:script)?|superscript)$/

/** Whether an element is set in some way, by its name or by an attribute. */
function isSet({ name, attributes: { role, rend, rendition } }: Xml, way: RegExp): boolean {
  return way.test(name) || (formatting.test(name) && way.test((role ?? rend ?? rendition ?? '').replace(/^.*:/, '')))
}

const isStruck = (element: Xml) => isSet(element, /^(?:del|strike(?:through)?)$/)
const isNoteMark = ({ name, attributes }: Xml) => name === 'xref' && /fn$|^aff$/.test(attributes['ref-type'] ?? '')

export const isFormatting = ({ name }: Xml) => formatting.test(name)
export const isUnshown = (element: Xml) => isStruck(element) || /^(?:script|style|binData)$/.test(element.name)

export function holdsStruck({ children }: Xml): boolean {
  return children.some((child) => typeof child !== 'string' && (isStruck(child) || holdsStruck(child)))
}

/** An element's text on one line. Only formatting joins the text on its two sides. */
export function lineOf(element: Xml): string {
  // A formula may be given in several notations.
  const [first] = element.name === 'alternatives' ? element.children.filter((child) => typeof child !== 'string') : []
  if (first) return lineOf(first)
  let line = ''
  for (const [at, child] of element.children.entries()) {
    const end = line.slice(-8)
    if (typeof child === 'string') line += child
    else if (isUnshown(child) || isNoteMark(child)) line += /\d$/.test(end) || /\s/.test(textOf(child)) ? ' ' : ''
    else if (isSet(child, /^sup(?:erscript)?$/)) line += raised(lineOf(child), end)
    else if (isSet(child, /^sub(?:script)?$/)) line += lowered(lineOf(child), end)
    else if (child.name === 'math') line += mathMl(child)
    else if (isFormatting(child)) line += lineOf(child)
    else {
      const next = element.children[at + 1]
      const isClosed = typeof next === 'string' && /^[.,;:)\]](?!\d)/.test(next)
      const isNote = /^(?:fn|footnote|note)$/.test(child.name)
      const inner = lineOf(child).trim()
      line += `${/[([]$/.test(end) ? '' : ' '}${isNote ? `(${inner})` : inner}${isClosed ? '' : ' '}`
    }
  }
  // Pictures and signatures are stored as long runs of letters.
  return line.length >= 400 && /^[\w+/=\r\n]+$/.test(line.trim()) ? '' : line
}
