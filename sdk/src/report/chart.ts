// A chart's geometry, which the web app, HTML, Word and PDF all draw. Browsers load it.
import { writeAmount } from '../evidence/amounts.ts'
import { type Chart, tamed } from './blocks.ts'

type Box = { x: number; y: number; width: number; height: number }
export type Shape =
  /** `point` is its place in the chart's points. */
  | ({ type: 'bar'; point: number; isNegative: boolean } & Box)
  /** The line of zero, from which every bar starts. */
  | ({ type: 'axis' } & Box)
  /** `y` is its baseline. */
  | { type: 'text'; text: string; x: number; y: number; anchor: 'start' | 'middle' }
export type Drawing = { width: number; height: number; shapes: Shape[] }

export const chartFontSize = 12
/** On paper. A page takes its own from its style sheet. */
export const chartColours = { bar: '#1c5aa6', negative: '#b4532a', ink: '#1d2127' }

const width = 440
const lineHeight = 18
const gap = 5
const plotHeight = 150
const maxColumnWidth = 56
const barHeight = 14

/** No font is known here, so this errs on the wide side. */
const widthOf = (text: string) =>
  [...text].reduce((sum, each) => sum + (/[\u2e80-\u{10ffff}A-ZА-Я]/u.test(each) ? 1 : 0.58), 0) * chartFontSize

function clipped(label: string): string {
  const letters = [...new Intl.Segmenter().segment(tamed(label))].map(({ segment }) => segment)
  const fitting = letters.filter((_, at) => widthOf(letters.slice(0, at + 1).join('')) < width - chartFontSize)
  return fitting.join('') + (fitting.length < letters.length ? '…' : '')
}

const figureOf = (value: string) => writeAmount({ value }).replace('-', '−')
const rounded = (length: number) => Math.round(length * 100) / 100

/** Lengths in proportion to the values, on one scale that includes zero. */
function scaleOf({ points }: Chart, room: number) {
  const values = points.map(({ value }) => Number(value))
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)]
  const lengthOf = (value: number) => rounded((Math.abs(value) / (most - least || 1)) * room)
  return { below: lengthOf(least), above: lengthOf(most), lengthOf }
}

function asColumns(chart: Chart): Drawing {
  const { below, above, lengthOf } = scaleOf(chart, plotHeight)
  const slot = width / chart.points.length
  const thickness = rounded(Math.min(maxColumnWidth, slot * 0.7))
  const zero = lineHeight + above
  const height = Math.ceil(zero + below + (below > 0 ? 2 : 1) * lineHeight + gap)
  const shapes = chart.points.flatMap(({ label, value }, point): Shape[] => {
    const [x, length, isNegative] = [rounded(slot * (point + 0.5)), lengthOf(Number(value)), Number(value) < 0]
    const top = rounded(isNegative ? zero : zero - length)
    const figureAt = rounded(isNegative ? top + length + lineHeight - gap : top - gap)
    return [
      { type: 'text', text: tamed(label), x, y: height - gap, anchor: 'middle' },
      { type: 'bar', point, isNegative, x: rounded(x - thickness / 2), y: top, width: thickness, height: length },
      { type: 'text', text: figureOf(value), x, y: figureAt, anchor: 'middle' },
    ]
  })
  return { width, height, shapes: [...shapes, { type: 'axis', x: 0, y: zero - 0.5, width, height: 1 }] }
}

/** Each label has a line to itself, and each figure stands to the right of both its bar and zero. */
function asRows(chart: Chart): Drawing {
  const widest = Math.max(...chart.points.map(({ value }) => widthOf(figureOf(value))))
  const { below, lengthOf } = scaleOf(chart, Math.max(width / 4, width - widest - 2 * gap))
  const zero = below + 0.5
  const step = lineHeight + barHeight + 2 * gap
  const shapes = chart.points.flatMap(({ label, value }, point): Shape[] => {
    const [y, length, isNegative] = [point * step + lineHeight, lengthOf(Number(value)), Number(value) < 0]
    const x = rounded(isNegative ? zero - length : zero)
    return [
      { type: 'text', text: clipped(label), x: 0, y: y - gap, anchor: 'start' },
      { type: 'bar', point, isNegative, x, y, width: length, height: barHeight },
      { type: 'axis', x: below, y: y - 2, width: 1, height: barHeight + 4 },
      { type: 'text', text: figureOf(value), x: rounded(x + length + gap), y: y + barHeight - 3, anchor: 'start' },
    ]
  })
  return { width, height: chart.points.length * step, shapes }
}

/** Periods run from left to right, where their labels fit side by side. */
export function drawingOf(chart: Chart): Drawing {
  const widths = chart.points.flatMap(({ label, value }) => [widthOf(label), widthOf(figureOf(value))])
  const fits = Math.max(...widths) + gap <= width / chart.points.length
  return chart.over === 'periods' && fits ? asColumns(chart) : asRows(chart)
}

export const captionOf = ({ title, unit }: Chart) => (unit ? `${title} (${unit})` : title)

/** All that the chart shows, for a reader who cannot see it. */
export function alternativeOf(chart: Chart): string {
  return tamed(
    `${captionOf(chart)}. ${chart.points.map(({ label, value }) => `${label}: ${figureOf(value)}`).join('; ')}`,
  )
}
