import { mathMl } from '../office/shown/math.ts'
import type { Xml } from '../xml.ts'
import type { Dom } from './dom.ts'

function asXml({ localName, children, textContent }: Dom): Xml {
  return { name: localName, attributes: {}, children: children.length > 0 ? children.map(asXml) : [textContent.trim()] }
}

/** Writes each formula once, on one line. Wikipedia and KaTeX give it twice: as MathML, and for the eye. */
export function writeOutFormulas(root: Dom): void {
  for (const formula of root.querySelectorAll('.mwe-math-element, .katex, math')) {
    const math = formula.querySelector('math') ?? formula
    const tex = math.getAttribute('alttext')?.replace(/^\{\\\w+style (.*)\}$/s, '$1')
    formula.replaceWith(tex?.trim() ?? mathMl(asXml(math)))
  }
}
