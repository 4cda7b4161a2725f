/** `factor` converts to the dimension's base unit. Units that no factor converts, such as currencies, differ in dimension. */
export type Unit = { dimension: string; factor: number }

const prefixes = [
  ['', '', 1],
  ['m', 'milli', 1e-3],
  ['c', 'centi', 1e-2],
  ['µ', 'micro', 1e-6],
  ['n', 'nano', 1e-9],
  ['k', 'kilo', 1e3],
  ['M', 'mega', 1e6],
  ['G', 'giga', 1e9],
  ['T', 'tera', 1e12],
  ['P', 'peta', 1e15],
  ['E', 'exa', 1e18],
] as const

const metric: [symbol: string, names: string, dimension: string, factor: number][] = [
  ['W', 'watt', 'power', 1],
  ['Wh', 'watthour', 'energy', 3600],
  ['J', 'joule', 'energy', 1],
  ['V', 'volt', 'voltage', 1],
  ['Ah', 'amperehour amphour', 'charge', 1],
  ['Hz', 'hertz', 'frequency', 1],
  ['Pa', 'pascal', 'pressure', 1],
  ['m', 'metre meter', 'length', 1],
  ['g', 'gram', 'mass', 1],
  ['t', 'tonne ton', 'mass', 1e6],
  ['L', 'litre liter', 'volume', 1],
  ['B', 'byte', 'data', 1],
]

const plain: [names: string, dimension: string, factor: number][] = [
  ['% percent pct prozent', 'share', 1],
  ['percentagepoint', 'points', 1],
  ['$ dollar usd', 'dollars', 1],
  ['¢ cent', 'cents', 1],
  ['€ euro eur', 'euros', 1],
  ['£ gbp', 'sterling', 1],
  ['¥ yen yuan', 'yen', 1],
  ['°c celsius degreescelsius degreesc', 'celsius', 1],
  ['°f fahrenheit degreesfahrenheit degreesf', 'fahrenheit', 1],
  ['mile mi', 'length', 1609.344],
  ['foot feet ft', 'length', 0.3048],
  ['inch inches', 'length', 0.0254],
  ['yard yd', 'length', 0.9144],
  ['horsepower hp', 'power', 745.7],
  ['lb', 'mass', 453.592],
  ['ounce oz', 'mass', 28.3495],
  ['ml', 'volume', 1e-3],
  ['gallon', 'volume', 3.785],
  ['hectare ha', 'area', 1],
  ['acre', 'area', 0.404686],
  ['millisecond ms', 'time', 1e-3],
  ['second sec', 'time', 1],
  ['minute min', 'time', 60],
  ['hour hr h', 'time', 3600],
  ['day', 'time', 86_400],
  ['week', 'time', 604_800],
  ['month', 'time', 2_629_800],
  ['year yr', 'time', 31_557_600],
  ['decade', 'time', 315_576_000],
  ['bc bce', 'bc', 1],
  ['ad ce', 'ad', 1],
]

const bySymbol = new Map<string, Unit>()
const byName = new Map<string, Unit>()
for (const [symbol, names, dimension, base] of metric) {
  for (const [short, long, scale] of prefixes) {
    const unit = { dimension, factor: base * scale }
    bySymbol.set(short + symbol, unit)
    for (const name of names.split(' ')) byName.set(long + name, unit)
  }
}
for (const [names, dimension, factor] of plain) {
  for (const name of names.split(' ')) byName.set(name, { dimension, factor })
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
