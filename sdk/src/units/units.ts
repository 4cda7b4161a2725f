// Every audit repeats the conversions of its ask, so each factor here is exact, and none may ever change.

/** A fraction, never reduced. */
export type Ratio = { over: bigint; under: bigint }
/** `ratio` converts to the dimension's base unit. Units that no factor converts, such as currencies, differ in dimension. */
export type Unit = { dimension: string; ratio: Ratio }

/** Reads decimal digits with an optional point. */
export function ratioOf(decimal: string): Ratio {
  const [whole = '', places = ''] = decimal.split('.')
  return { over: BigInt(whole + places), under: 10n ** BigInt(places.length) }
}
export const tenTo = (power: number): Ratio =>
  power < 0 ? { over: 1n, under: 10n ** BigInt(-power) } : { over: 10n ** BigInt(power), under: 1n }
export const times = (a: Ratio, b: Ratio): Ratio => ({ over: a.over * b.over, under: a.under * b.under })
export const divided = (a: Ratio, b: Ratio): Ratio => ({ over: a.over * b.under, under: a.under * b.over })

const prefixes = [
  ['', '', 0],
  ['m', 'milli', -3],
  ['c', 'centi', -2],
  ['µ', 'micro', -6],
  ['n', 'nano', -9],
  ['k', 'kilo', 3],
  ['M', 'mega', 6],
  ['G', 'giga', 9],
  ['T', 'tera', 12],
  ['P', 'peta', 15],
  ['E', 'exa', 18],
] as const

const metric: [symbol: string, names: string, dimension: string, factor: string][] = [
  ['W', 'watt', 'power', '1'],
  ['Wh', 'watthour', 'energy', '3600'],
  ['J', 'joule', 'energy', '1'],
  ['V', 'volt', 'voltage', '1'],
  ['Ah', 'amperehour amphour', 'charge', '1'],
  ['Hz', 'hertz', 'frequency', '1'],
  ['Pa', 'pascal', 'pressure', '1'],
  ['m', 'metre meter', 'length', '1'],
  ['g', 'gram', 'mass', '1'],
  ['t', 'tonne ton', 'mass', '1000000'],
  ['L', 'litre liter', 'volume', '1'],
  ['B', 'byte', 'data', '1'],
]

const plain: [names: string, dimension: string, factor: string][] = [
  ['% percent pct prozent', 'share', '1'],
  ['percentagepoint', 'points', '1'],
  ['$ dollar usd', 'dollars', '1'],
  ['¢ cent', 'cents', '1'],
  ['€ euro eur', 'euros', '1'],
  ['£ gbp', 'sterling', '1'],
  ['¥ yen yuan', 'yen', '1'],
  ['°c celsius degreescelsius degreesc', 'celsius', '1'],
  ['°f fahrenheit degreesfahrenheit degreesf', 'fahrenheit', '1'],
  ['mile mi', 'length', '1609.344'],
  ['foot feet ft', 'length', '0.3048'],
  ['inch inches', 'length', '0.0254'],
  ['yard yd', 'length', '0.9144'],
  ['horsepower hp', 'power', '745.69987158227022'],
  ['lb', 'mass', '453.59237'],
  ['ounce oz', 'mass', '28.349523125'],
  ['shortton', 'mass', '907184.74'],
  ['longton', 'mass', '1016046.9088'],
  ['ml', 'volume', '0.001'],
  ['gallon', 'volume', '3.785411784'],
  ['hectare ha', 'area', '1'],
  ['acre', 'area', '0.40468564224'],
  ['millisecond ms', 'time', '0.001'],
  ['second sec', 'time', '1'],
  ['minute min', 'time', '60'],
  ['hour hr h', 'time', '3600'],
  ['day', 'time', '86400'],
  ['week', 'time', '604800'],
  ['month', 'time', '2629800'],
  ['year yr', 'time', '31557600'],
  ['decade', 'time', '315576000'],
  ['bc bce', 'bc', '1'],
  ['ad ce', 'ad', '1'],
]

const bySymbol = new Map<string, Unit>()
const byName = new Map<string, Unit>()
for (const [symbol, names, dimension, factor] of metric) {
  for (const [short, long, power] of prefixes) {
    const unit = { dimension, ratio: times(ratioOf(factor), tenTo(power)) }
    bySymbol.set(short + symbol, unit)
    for (const name of names.split(' ')) byName.set(long + name, unit)
  }
}
// "5 EV" are cars, and not exavolts.
for (const symbol of ['EV', 'PV', 'TV', 'Pm', 'Pt', 'TL', 'ct']) bySymbol.delete(symbol)
for (const [names, dimension, factor] of plain) {
  for (const name of names.split(' ')) byName.set(name, { dimension, ratio: ratioOf(factor) })
}

/** The unit that a symbol or name stands for. Case matters in symbols, because 5 mW is not 5 MW. */
export function unitOf(word: string): Unit | undefined {
  const name = word.toLowerCase()
  return (
    bySymbol.get(word.replace(/^K/, 'k').replace('μ', 'µ')) ??
    byName.get(name) ??
    byName.get(name.replace(/(?<=..)s$/, ''))
  )
}

/** A unit's ratio as a float, for comparing figures. */
export function factorOf(unit: Unit | undefined): number {
  return unit ? Number(unit.ratio.over) / Number(unit.ratio.under) : 1
}
