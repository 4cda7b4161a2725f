import { describe, expect, test } from 'vitest'
import { drawnPdf, rule, text } from '../../../../test/drawnPdf.ts'
import { cutPassages } from '../../passages.ts'
import { parsePdf } from '../pdf.ts'

async function textOf(operators) {
  const { blocks } = await parsePdf(drawnPdf([operators]))
  return cutPassages(blocks)
    .map((passage) => passage.text)
    .join('\n')
}

describe('a ruled table', () => {
  const ruling = (xs, ys) => [xs.map((x) => rule(x, ys[0], x, ys.at(-1))), ys.map((y) => rule(xs[0], y, xs.at(-1)))]

  test('keeps wrapped, empty and tight cells in their rows and columns', async () => {
    const cells = [
      [text('Risk', 52, 112), text('Measure', 102, 112), text('Owner', 202, 112)],
      [
        text('Ice in', 52, 130),
        text('winter', 52, 142),
        text('Hire a tug for the main', 102, 130),
        text('Harbour', 102, 142),
        text('Ida', 202, 136),
      ],
      [text('Strike', 52, 162), text('Jan', 202, 162)],
    ]
    expect(await textOf([ruling([50, 100, 200, 260], [100, 118, 148, 168]), cells])).toBe(
      'Risk: Ice in winter; Measure: Hire a tug for the main Harbour; Owner: Ida.\nRisk: Strike; Owner: Jan.',
    )
  })

  test('is not joined to the one beside it', async () => {
    const table = (x, rows) => [
      ruling([x, x + 60, x + 120], [100, 118, 136, 154]),
      rows.map((row, at) => row.map((cell, column) => text(cell, x + 4 + column * 60, 112 + at * 18))),
    ]
    const piers = table(50, [
      ['Pier', 'Calls'],
      ['North', '120'],
      ['South', '85'],
    ])
    const months = table(200, [
      ['Fuel', 'Tonnes'],
      ['Oil', '41'],
      ['Gas', '39'],
    ])
    expect(await textOf([piers, months])).toBe(
      'Pier: North; Calls: 120.\nPier: South; Calls: 85.\nFuel: Oil; Tonnes: 41.\nFuel: Gas; Tonnes: 39.',
    )
  })

  test('keeps its rows apart where only its header is ruled off', async () => {
    const rows = [
      ['Pier', 'Calls'],
      ['North', '120'],
      ['South', '85'],
    ]
    const cells = rows.map((row, at) => row.map((cell, column) => text(cell, 54 + column * 150, 112 + at * 18)))
    expect(await textOf([ruling([50, 200, 260], [100, 118, 154]), cells])).toBe(
      'Pier: North; Calls: 120.\nPier: South; Calls: 85.',
    )
  })
})
