// What was filled into a form, which a file keeps or draws apart from the form's own words.
import { z } from 'zod'
import { glyphIn, isBox, ticked, unticked } from './boxes.ts'
import { boxOf, type Matrix } from './geometry.ts'
import type { Glyph } from './marks.ts'
import { stretchesOf } from './runs.ts'

const fieldSchema = z.object({
  id: z.string(),
  fieldType: z.enum(['Tx', 'Ch', 'Btn']),
  rect: z.array(z.number()),
  fieldValue: z.union([z.string(), z.array(z.string())]).nullish(),
  options: z.array(z.object({ exportValue: z.string().nullish(), displayValue: z.string().nullish() })).optional(),
  exportValue: z.string().nullish(),
  buttonValue: z.string().nullish(),
  checkBox: z.boolean().optional(),
  radioButton: z.boolean().optional(),
  hidden: z.boolean().optional(),
  password: z.boolean().optional(),
})
type Field = z.infer<typeof fieldSchema>

/** The annotations that are a form's fields. */
export function fieldsAmong(annotations: readonly unknown[]): Field[] {
  return annotations.flatMap((annotation) => fieldSchema.safeParse(annotation).data ?? [])
}

function shownIn(field: Field): string {
  const { fieldType, fieldValue, options = [] } = field
  if (field.hidden || field.password) return ''
  if (field.checkBox || field.radioButton) {
    const isOn = !!fieldValue && fieldValue !== 'Off' && fieldValue === (field.buttonValue ?? field.exportValue)
    return isOn ? ticked : unticked
  }
  const shown = (value: string) => options.find(({ exportValue }) => exportValue === value)?.displayValue ?? value
  return fieldType === 'Btn' ? '' : [fieldValue ?? []].flat().map(shown).join(', ').replace(/\s+/g, ' ').trim()
}

/** Each field's whole value, as one glyph on the field's first line. A field shows only as much of it as fits. */
export function fieldGlyphs(fields: readonly Field[], matrix: Matrix): Glyph[] {
  return fields.flatMap((field) => {
    const [text, box] = [shownIn(field), boxOf(field.rect, matrix)]
    if (!text || box.right - box.left < 1) return []
    const bottom = box.bottom - box.top > 30 ? box.top + 16 : box.bottom
    return glyphIn({ ...box, bottom, right: Math.min(box.right, box.left + Math.max(text.length * 5, 10)) }, text, 10)
  })
}

const isBeside = (a: Glyph, b: Glyph) => a.angle === b.angle && Math.abs(a.y - b.y) < Math.max(a.size, b.size) * 0.75
const isBlank = ({ text }: Glyph) => text === '_' || text === '…'

/** The place of the glyph that passes a test and has the highest score, or -1. */
function bestOf(glyphs: readonly Glyph[], score: (glyph: Glyph) => number | false): number {
  let [best, highest] = [-1, -Infinity]
  for (const [at, glyph] of glyphs.entries()) {
    const own = score(glyph)
    if (own !== false && own >= highest) [best, highest] = [at, own]
  }
  return best
}

/** Puts an entry among the page's glyphs: a box before its words, and a value after its label or under it. */
function enter(glyphs: Glyph[], entry: readonly Glyph[]): void {
  const [first] = entry
  const right = entry.at(-1)?.right ?? 0
  if (!first) return
  const setLike = ({ y, size, font }: Glyph) => entry.map((glyph) => Object.assign(glyph, { y, size, font }))
  Object.assign(first, { isSpaced: true, isEntry: true })
  // A form may print the empty box under the field.
  const printed = isBox(first)
    ? glyphs.findIndex(
        (glyph) =>
          /^[☐□❑◻]$/.test(glyph.text) && isBeside(glyph, first) && glyph.middleX > first.left && glyph.middleX < right,
      )
    : -1
  if (printed >= 0) glyphs.splice(printed, 1)
  const before = bestOf(
    glyphs,
    (glyph) => isBeside(glyph, first) && !isBlank(glyph) && glyph.middleX <= first.left + 1 && glyph.left,
  )
  const after = bestOf(glyphs, (glyph) => isBeside(glyph, first) && glyph.middleX > first.left && -glyph.left)
  const [label, next] = [glyphs[before], glyphs[after]]
  const above = bestOf(
    glyphs,
    (glyph) => glyph.y < first.y && glyph.right > first.left - 10 && glyph.left < right && Math.round(glyph.y),
  )
  const over = glyphs[above]
  if (next && isBox(first) && next.left - right < next.size * 3) glyphs.splice(after, 0, ...setLike(next))
  else if (label && (label.order < Infinity || !over || first.y - over.y > over.size * 2.5)) {
    // The line to write on is no part of what is written.
    let end = before + 1
    while (glyphs[end] && isBlank(glyphs[end] ?? label)) end++
    const following = glyphs[end]
    const isInSentence = end > before + 1 || label.text === ':'
    const last = entry.at(-1) ?? first
    if (isInSentence) first.left = label.right + label.size * 0.3
    if (
      end > before + 1 &&
      following &&
      isBeside(following, label) &&
      following.left - (glyphs[end - 1]?.right ?? 0) < label.size
    )
      last.right = following.left - (/^[.,;)]/.test(following.text) ? 0 : label.size * 0.3)
    glyphs.splice(before + 1, end - before - 1, ...setLike(label))
  } else {
    let end = above + 1
    while (
      over &&
      glyphs[end] &&
      isBeside(glyphs[end] ?? over, over) &&
      (glyphs[end]?.left ?? 0) - (glyphs[end - 1]?.right ?? 0) < over.size
    )
      end++
    const label = glyphs[end - 1]
    // Under its label, it is read as if it stood after it.
    if (label && first.y - label.y < label.size * 3 && entry.length === 1 && !isBox(first)) {
      const text = `${/[:?.]$/.test(label.text) ? '' : ':'} ${first.text}`
      Object.assign(label, { text: label.text + text, isEntry: true })
    } else
      glyphs.splice(
        end,
        0,
        ...(over ? entry.map((glyph) => Object.assign(glyph, { size: over.size, font: over.font })) : entry),
      )
  }
}

/** A form has short labels. A longer line that ends in a colon leads into the text below it. */
const maxLabelLength = 60

/** The values of a form that was flattened or typed over: drawn long after a label that ends in a colon, or on a blank. */
function typedOver(glyphs: readonly Glyph[]): Glyph[][] {
  if (!glyphs.some(({ text }) => text === ':' || text === '_')) return []
  const stretches = stretchesOf(glyphs).flatMap((own, at) => {
    const [first, last] = [own[0], own.at(-1)]
    return first && last ? { own, at, first, last, blanks: own.filter(isBlank) } : []
  })
  const labels = stretches.filter(
    ({ own, last, blanks }) => blanks.length > 2 || (last.text === ':' && own.length < maxLabelLength),
  )
  const pairs = labels.flatMap((label) => {
    const beside = stretches.filter(({ first }) => isBeside(first, label.last))
    const isLate = ({ at }: typeof label) =>
      stretches.slice(label.at, at).some(({ first }) => !isBeside(first, label.last))
    const onBlank = beside.filter(
      (each) =>
        each.at > label.at &&
        label.blanks.some(({ left, right }) => each.first.middleX > left && each.first.middleX < right),
    )
    if (label.blanks.length > 2) return onBlank.map(({ own }) => ({ own, isSure: true }))
    const [value] = beside
      .filter(({ first }) => first.left > label.last.left)
      .sort((a, b) => a.first.left - b.first.left)
    const isValue = value && isLate(value) && value.last.text !== ':' && /^\p{Lu}|^\p{Lo}/u.test(label.first.text)
    return isValue && value.own.length < maxLabelLength && value.first.left - label.last.right < label.last.size * 20
      ? [{ own: value.own, isSure: false }]
      : []
  })
  // One such pair may be two columns that happen to meet so.
  return [...new Set(pairs.filter(({ isSure }) => isSure || pairs.length > 1).map(({ own }) => own))]
}

/** A page's glyphs with its fields, its drawn boxes and whatever was typed over it in their places. */
export function withEntries(glyphs: Glyph[], entries: readonly Glyph[]): Glyph[] {
  const typed = typedOver(glyphs)
  if (typed.length + entries.length === 0) return glyphs
  const moved = new Set(typed.flat())
  const all = glyphs.filter((glyph) => !moved.has(glyph))
  const inOrder = [...typed, ...entries.map((entry) => [entry])].sort(([a], [b]) => (a?.left ?? 0) - (b?.left ?? 0))
  for (const entry of inOrder) enter(all, entry)
  return all
}
