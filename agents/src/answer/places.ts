/** Two places of one sort exclude each other. A country and a continent do not. */
export type PlaceSort = 'country' | 'continent' | 'state'
type Place = { key: string; sort: PlaceSort }

const continents = 'Africa, Antarctica, Asia, Europe, North America, South America, Oceania'
const states = `Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho,
  Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi,
  Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio,
  Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia,
  Washington, West Virginia, Wisconsin, Wyoming`
/** Other names, and the parts or forerunners that a question may mean by a country. */
const aliases = `United States = US, USA, America, United States of America
  United Kingdom = UK, Britain, Great Britain, England, Scotland, Wales
  Russia = Soviet Union, USSR
  Netherlands = Holland
  Türkiye = Turkey
  Czechia = Czech Republic
  South Korea = Korea
  United Arab Emirates = UAE`

function gazetteer(): Map<string, Place> {
  const places = new Map<string, Place>()
  const add = (name: string, sort: PlaceSort, same = name) =>
    places.set(name.trim().toLowerCase(), { key: `@${same.trim()}`, sort })
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' })
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    const name = /^(?:E[UZ]|UN|QO|X[AB]|ZZ)$/.test(code) ? undefined : regions.of(code)
    if (name) add(name, 'country')
  }
  for (const name of continents.split(',')) add(name, 'continent')
  for (const name of states.split(',')) add(name, 'state')
  for (const [country = '', others = ''] of aliases.split('\n').map((line) => line.split('='))) {
    for (const name of others.split(',')) add(name, 'country', country)
  }
  return places
}

let places: Map<string, Place> | undefined

/** The country, continent or US state of this name. */
export function placeNamed(name: string): Place | undefined {
  places ??= gazetteer()
  return name === 'us' ? undefined : places.get(name.toLowerCase().replace(/\.|['’]s$/g, ''))
}
