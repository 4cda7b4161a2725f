import { superscript } from '../../clean.ts'
import { textOf, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, valueAt } from '../elements.ts'

const grouped = (text = '') => (/^(?:[\d.,]*|\p{L}*|\([^()]*\))$/u.test(text) ? text : `(${text})`)
/** The spaces keep 1½ from reading as 11/2. */
const fraction = (above?: string, below?: string) => ` ${grouped(above)}/${grouped(below)} `
const index = (text = '') => text && `_${grouped(text)}`
const root = (text?: string, degree = '') => `${degree && ` ${power(degree)}`}√${grouped(text)}`

function power(text = ''): string {
  if (/^[-−+]?\d{1,3}$/.test(text)) return superscript(text)
  return /^[′″*°]*$/.test(text) ? text : `^${grouped(text)} `
}

/** An equation of Word or PowerPoint, on one line. */
export function officeMath(element: Xml | undefined): string {
  if (!element || element.name.endsWith('Pr') || element.name === 'del') return ''
  const part = (name: string) => officeMath(child(element, name)).trim()
  const all = (name: string) => childrenOf(element, name).map(officeMath)
  const sign = (name: string, usual: string) => valueAt(element, `${element.name}Pr`, name) ?? usual
  switch (element.name) {
    case 't':
      return textOf(element).replace(/[\u{1D400}-\u{1D7FF}]/gu, (letter) => letter.normalize('NFKC'))
    case 'f':
      return fraction(part('num'), part('den'))
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + index(part('sub')) + power(part('sup'))
    case 'sPre':
      return ` ${index(part('sub'))}${power(part('sup'))}${part('e')}`
    case 'rad':
      return root(part('e'), part('deg'))
    case 'd':
      return sign('begChr', '(') + all('e').join(sign('sepChr', '|')) + sign('endChr', ')')
    case 'nary':
      return `${sign('chr', '∫')}${index(part('sub'))}${power(part('sup'))} ${part('e')}`
    case 'func':
      return `${part('fName')} ${part('e')}`
    case 'limLow':
      return `${part('e')}${index(part('lim'))} `
    case 'limUpp':
      return part('e') + power(part('lim'))
    case 'acc':
      return part('e') + sign('chr', '\u0302')
    case 'bar':
      return `${grouped(part('e'))}\u0305`
    case 'm':
      return all('mr').join('; ')
    case 'mr':
      return all('e').join(', ')
    case 'eqArr':
      return all('e').join('; ')
    case 'oMathPara':
      return childrenOf(element)
        .map(officeMath)
        .filter((line) => line.trim())
        .join('; ')
    default:
      return childrenOf(element).map(officeMath).join('')
  }
}

/** An equation in MathML, as OpenDocument holds it, on one line. */
export function mathMl(element: Xml): string {
  if (/^m(?:[ino]|text|s)$/.test(element.name)) return textOf(element)
  if (/^(?:annotation|mphantom)/.test(element.name)) return ''
  const parts = childrenOf(element).map(mathMl)
  const [first = '', second, third] = parts.map((part) => part.trim())
  switch (element.name) {
    case 'mfrac':
      return fraction(first, second)
    case 'msup':
    case 'mover':
      return first + power(second)
    case 'msub':
    case 'munder':
    case 'msubsup':
    case 'munderover':
      return `${first}${index(second)}${power(third)} `
    case 'msqrt':
      return root(parts.join(''))
    case 'mroot':
      return root(first, second)
    case 'mfenced':
      return (attribute(element, 'open') ?? '(') + parts.join(', ') + (attribute(element, 'close') ?? ')')
    case 'mspace':
      return ' '
    case 'mtable':
      return parts.join('; ')
    case 'mtr':
      return parts.join(', ')
    default:
      return parts.join('')
  }
}
