import { divided, type Ratio, tenTo, times, type Unit, unitOf } from './units.ts'

/** A unit as people write it, such as `million tonnes`, `km2`, `USD per MWh` or `turbines`. */
export type Measure = Unit & {
  /** What "thousand" or "million" multiplies by. It is already part of `ratio`. */
  multiple: Ratio
  /** For the dimension `count`: the words that say what is counted, in the singular. */
  nouns: string[]
}

const multiples: Record<string, number> = {
  hundred: 2,
  thousand: 3,
  million: 6,
  mn: 6,
  billion: 9,
  bn: 9,
  trillion: 12,
}

/** Brings the ways of writing a unit to the one word that `unitOf` knows. */
const spellings: [RegExp, string][] = [
  [/\bper ?cent\b|\bpercentage\b(?! point)/gi, '%'],
  [/\b(percentage|short|long) (?=point|ton)/gi, '$1'],
  [/(watt|amp|ampere)[ -](?=hour)/gi, '$1'],
  [/(?<=[WA])[·⋅ -](?=h\b)/g, ''],
  [/\b(?:deg(?:rees?)?\.? ?|° )(?=c\b|f\b|celsius|fahrenheit)([cf])[a-z]*|°(?= ?[cf]\b) ?([cf])/gi, '°$1$2'],
  [/\bU\.?S\.? ?(?=\$|dollar|cent|gallon)|\b(?:metric|calendar) /gi, ''],
  [/\bpounds? sterling\b/gi, '£'],
  [/\bmph\b/gi, 'mi/h'],
  [/\bkph\b/gi, 'km/h'],
  [/\/ ?s\b/g, '/second'],
  [/\bannum\b/gi, 'year'],
  [/[$€£¥%]/g, ' $& '],
]

/** As `unitOf`, and also `kwh` or `mw` as people type them, and `MWe` or `GWp` as engineers do. */
function typedUnit(word: string): Unit | undefined {
  const [, prefix, symbol = ''] = /^(?!tv)([kmgt])(wh|w|v|j)(?:e|p|t|th|ac|dc)?$/i.exec(word) ?? []
  if (!prefix || word.startsWith('mW'))
    return unitOf(word) ?? unitOf(word.replace(/^K[MG]$/, (all) => all.toLowerCase()))
  return unitOf(word) ?? unitOf(prefix.toUpperCase() + symbol.charAt(0).toUpperCase() + symbol.slice(1).toLowerCase())
}

/** The square or cube of a length, in hectares or litres. */
function raised({ ratio }: Unit, power: number): Unit {
  const square = times(ratio, ratio)
  return power === 2
    ? { dimension: 'area', ratio: times(square, tenTo(-4)) }
    : { dimension: 'volume', ratio: times(times(square, ratio), tenTo(3)) }
}

const singular = (word: string) =>
  word
    .toLowerCase()
    .replace(/ies$/, 'y')
    .replace(/(?<=..)s$/, '')

function readPart(text: string): Measure {
  let multiple = tenTo(0)
  let power = 1
  let unit: Unit | undefined
  const nouns: string[] = []
  // What follows "of" names the stuff, as in "tonnes of coal".
  for (const word of text.replace(/(?<!(?:hundred|thousand|illion)s?) of .*/i, '').match(/[^\s(),.-]+/g) ?? []) {
    const name = singular(word)
    const [, base = word, exponent] = /^(.+?)\^?([23])$/.exec(word) ?? []
    const length = exponent && unitOf(base)?.dimension === 'length' ? unitOf(base) : undefined
    if (Object.hasOwn(multiples, name)) multiple = times(multiple, tenTo(multiples[name] ?? 0))
    else if (/^(?:squared?|sq)$/.test(name)) power = 2
    else if (/^(?:cubic|cubed|cu)$/.test(name)) power = 3
    else if (name !== 'of') {
      // After a noun, a unit's name is a noun too: "smart meters" are counted.
      if (nouns.length === 0) unit ??= length ? raised(length, Number(exponent)) : typedUnit(word)
      nouns.push(name)
    }
  }
  if (unit?.dimension === 'length' && power > 1) unit = raised(unit, power)
  return unit
    ? { dimension: unit.dimension, ratio: times(unit.ratio, multiple), multiple, nouns: [] }
    : { dimension: 'count', ratio: multiple, multiple, nouns }
}

/** Reads a unit. Words that name none are taken for a thing that is counted. */
export function measureOf(text: string): Measure {
  const spelled = spellings.reduce((all, [pattern, word]) => all.replace(pattern, word), text.normalize('NFKC'))
  const [first = '', ...rest] = spelled.split(/\/|\bper\b/i)
  const measure = readPart(first)
  for (const per of rest.map(readPart)) {
    measure.dimension += ` per ${per.nouns.join(' ') || per.dimension}`
    measure.ratio = divided(measure.ratio, per.ratio)
  }
  return measure
}
