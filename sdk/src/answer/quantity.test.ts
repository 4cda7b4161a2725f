import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { toUint } from './quantity.ts'

const convert = (
  amount: string,
  from?: string,
  unit?: string,
  scale = 0,
  rounding: 'nearest' | 'down' | 'up' = 'nearest',
) => toUint({ amount, unit: from }, { type: 'uint', unit, scale, rounding })

test.each([
  ['22.5', 'GW', 'megawatts', 22_500n],
  ['22.5', 'GWe', 'mw', 22_500n],
  ['5000000000', 'mW', 'MW', 5n],
  ['2', 'TWh', 'gigawatt-hours', 2000n],
  ['1', 'kW·h', 'kJ', 3600n],
  ['3.6', 'million tonnes', 'tonnes', 3_600_000n],
  ['8', 'Gt', 'millions of metric tons of coal', 8000n],
  ['1000', 'short tons', 'kg', 907_185n],
  ['41', 'per cent', '%', 41n],
  ['3', 'km²', 'hectares', 300n],
  ['640', 'acres', 'square miles', 1n],
  ['2', 'billion cubic metres', 'km3', 2n],
  ['1.5', 'billion US$', 'million USD', 1500n],
  ['0.05', '$/kWh', 'dollars per MWh', 50n],
  ['10', 'm/s', 'km/h', 36n],
  ['90', 'degrees Celsius', '°C', 90n],
  ['2', 'years', 'months', 24n],
  ['1954', undefined, 'year', 1954n],
  ['174', 'wind turbines', 'turbine', 174n],
  ['174', undefined, 'turbines', 174n],
  ['30', 'million', 'smart meters', 30_000_000n],
  ['7', 'million people', undefined, 7_000_000n],
  ['22.5', 'GW', undefined, 23n],
])('%s %s in %s is %s', (amount, from, to, expected) => {
  expect(convert(amount, from, to)).toBe(expected)
})

test.each([
  ['MW', 'MWh'],
  ['km', 'km2'],
  ['EUR', 'USD'],
  ['°F', '°C'],
  ['%', 'percentage points'],
  ['USD per kWh', 'USD'],
  ['kWh per person', 'kWh per household'],
  ['barrels', 'bushels'],
  ['BC', 'year'],
  ['MW', 'turbines'],
  ['EV', 'kV'],
  ['constructor', 'MW'],
])('%s cannot be given in %s', (from, to) => {
  expect(convert('1', from, to)).toBe(`A number in ${from} cannot be given in ${to}.`)
})

test('refuses a bare number for a physical unit, a negative one and one that is too large', () => {
  expect(convert('1', undefined, 'MW')).toMatch(/no unit/)
  expect(convert('-1')).toMatch(/zero or more/)
  expect(convert(String(2n ** 256n - 1n))).toBe(2n ** 256n - 1n)
  expect(convert(String(2n ** 256n))).toMatch(/256 bits/)
})

test('scales and rounds exactly, where a float would not', () => {
  expect(convert('1.005', '%', '%', 2)).toBe(101n)
  expect(convert('1.005', '%', '%', 2, 'down')).toBe(100n)
  expect(convert('1.001', '%', '%', 2, 'up')).toBe(101n)
  expect(convert('1.1', 'GW', 'MW', 18, 'up')).toBe(1100n * 10n ** 18n)
})

test('rounding down and up enclose the true value', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 10n ** 40n), (metres) => {
      const [down, up] = (['down', 'up'] as const).map((way) => BigInt(convert(String(metres), 'm', 'miles', 0, way)))
      expect(down).toBe((metres * 1000n) / 1_609_344n)
      expect(up).toBe((down ?? 0n) + ((metres * 1000n) % 1_609_344n === 0n ? 0n : 1n))
    }),
  )
})
