import type { Dom } from './dom.ts'

/** Fields that show no answer. */
const unfilled = /^(?:hidden|password|search|submit|reset|button|image|file|range|color)$/i
const drawnBoxes = '[role=checkbox][aria-checked], [role=radio][aria-checked], .checkbox-on, .checkbox-off'

const box = (isTicked: boolean) => (isTicked ? ' ☑ ' : ' ☐ ')

function shownValue(field: Dom): string {
  const type = field.getAttribute('type') ?? ''
  if (field.localName === 'textarea') return field.textContent
  if (field.localName === 'select') {
    return field
      .querySelectorAll('option[selected]')
      .map((option) => option.textContent)
      .join(', ')
  }
  if (/^(?:checkbox|radio)$/i.test(type)) return box(field.hasAttribute('checked'))
  return unfilled.test(type) ? '' : (field.getAttribute('value') ?? '')
}

/** Puts each box, and each value of a form, into the text, together with its label. */
export function writeOutControls(root: Dom): void {
  const labels = new Map(root.querySelectorAll('label[for]').map((label) => [label.getAttribute('for'), label]))
  for (const field of root.querySelectorAll('input, textarea, select')) {
    const value = shownValue(field).trim()
    const label = labels.get(field.getAttribute('id')) ?? field.closest('label')
    const isBox = /^[☐☑]$/.test(value)
    // A field in a cell of its own is named by its row.
    if (!value || !label || label.closest('td, th') !== field.closest('td, th')) {
      field.replaceWith(` ${value} `)
      continue
    }
    field.remove()
    const name = label.textContent.trim()
    label.textContent = isBox ? `${value} ${name}` : `${name.replace(/[\s:*]+$/, '')}: ${value}`
    label.setAttribute('data-line', '')
  }
  for (const drawn of root.querySelectorAll(drawnBoxes)) {
    const mark = box(drawn.matches('[aria-checked=true], .checkbox-on'))
    if (drawn.textContent.trim()) drawn.prepend(mark)
    else drawn.replaceWith(mark)
  }
}
