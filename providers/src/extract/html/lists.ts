import { numeral } from '../office/shown/numbering.ts'
import type { Dom } from './dom.ts'

/** `type` is a list's attribute, or its style. */
function written(number: number, type: string): string {
  const kind = /^a$|alpha|latin/i.test(type) ? 'Letter' : /^i$|roman/i.test(type) ? 'Roman' : ''
  return numeral(number, (/^[AI]$|upper/.test(type) ? 'upper' : 'lower') + kind)
}

/** What a browser writes before each item of an ordered list, so that a clause can be found and cited by its number. */
export function itemMarks(list: Dom): Map<Dom, string> {
  const type = list.getAttribute('type') ?? ''
  // Sites lay out posts and cards as a list, and hide its numbers in a style sheet that is not at hand.
  const isLayout =
    list.hasAttribute('class') && list.children.every((item) => item.children[0]?.matches('div, article'))
  const items =
    isLayout || /none|disc|circle|square/.test(type) ? [] : list.children.filter((child) => child.localName === 'li')
  const step = list.hasAttribute('reversed') ? -1 : 1
  const stated = (element: Dom, name: string, otherwise: number) =>
    /^-?\d{1,9}$/.test(element.getAttribute(name) ?? '') ? Number(element.getAttribute(name)) : otherwise
  let next = stated(list, 'start', step > 0 ? 1 : items.length)
  return new Map(
    items.map((item) => {
      const number = stated(item, 'value', next)
      next = number + step
      return [item, `${written(number, type)}. `]
    }),
  )
}
