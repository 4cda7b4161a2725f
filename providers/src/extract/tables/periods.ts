/** A longer text is prose, and the years in it are not what its figures are for. */
const maxLength = 300

let monthNumbers: Map<string, number> | undefined

function monthOf(word: string): number | undefined {
  monthNumbers ??= new Map([
    ['sept', 9],
    ...['ru', 'nl', 'pt', 'it', 'es', 'fr', 'de', 'en'].flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        // With a day, because some languages decline the month's name.
        const format = new Intl.DateTimeFormat(language, { month, day: 'numeric', timeZone: 'UTC' })
        return Array.from({ length: 12 }, (_, index): [string, number] => {
          const name = format.formatToParts(Date.UTC(2001, index, 1)).find(({ type }) => type === 'month')?.value
          return [name?.toLowerCase().replace('.', '') ?? '', index + 1]
        })
      }),
    ),
  ])
  return monthNumbers.get(word.toLowerCase())
}

const twoDigits = (number: number | string) => String(number).padStart(2, '0')
const yearPattern = /(?<![\d\p{Sc}]|\d[.,](?=\d{3}\D))(?:19|20)\d\d(?![\d%]|[.,]\d{3})/gu

/** The years that a text names, with `FY19` and `2018/19` as 2019. */
export function yearsIn(text: string): string[] {
  const spelled = text
    .replace(/\b(?:FY|F|CY) ?['’]?(\d\d)\b/g, ' 20$1')
    .replace(/(?<!\d[/.-])\b(19|20)(\d\d)(?:\/(?:\1)?|[-–])(\d\d)\b(?![/.-]\d)/g, (all, century, from, to) =>
      Number(to) === Number(from) + 1 && (all.includes('/') || Number(to) > 12) ? century + to : all,
    )
  return [...new Set(spelled.match(yearPattern))]
}

/** The months and days that stand beside a year, or before it in the header above. */
function monthsAndDays(text: string): string[] {
  const dates = [
    ...text.matchAll(/(?:\b(\d{1,2})(?:st|nd|rd|th|\.| de)? )?(\p{L}{3,10})\.?(?: (\d{1,2})(?![\d–-]))?/gu),
  ].flatMap(([, dayBefore, word = '', dayAfter]) => {
    const [month, day] = [monthOf(word), Number(dayAfter ?? dayBefore)]
    // In lower case and with no day, "may", "set" and "ago" are ordinary words.
    if (!month || (!day && word.length < 4 && /^\p{Ll}/u.test(word))) return []
    return [day >= 1 && day <= 31 ? `${twoDigits(month)}-${twoDigits(day)}` : twoDigits(month)]
  })
  return [...new Set(dates)]
}

function numericDate(text: string): string | undefined {
  const [iso] = /\b(?:19|20)\d\d-(?:0[1-9]|1[0-2])(?:-[0-3]\d)?(?!\d)/.exec(text) ?? []
  const [, first, mark, second, year] = /\b(\d\d?)([./-])(\d\d?)\2((?:19|20)\d\d)\b/.exec(text) ?? []
  if (!first || !second) return iso
  const isDayFirst = mark === '.' || Number(first) > 12
  // 01/02/2024 is in January or in February, so only its year is known.
  if (!isDayFirst && Number(second) <= 12 && first !== second) return year
  const [day, month] = isDayFirst ? [first, second] : [second, first]
  return Number(month) <= 12 ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : year
}

function partOfYear(text: string): string | undefined {
  const [, ordinal, part = ''] =
    /\b(first|second|third|fourth|1st|2nd|3rd|4th)[ -](?:fiscal )?(quarter|half)\b/i.exec(text) ?? []
  const number =
    ordinal && (Number.parseInt(ordinal, 10) || ['fi', 'se', 'th', 'fo'].indexOf(ordinal.slice(0, 2).toLowerCase()) + 1)
  const [, named, reversed] = /\b(Q[1-4]|H[12])(?![\p{L}])|\b([1-4])Q(?!\p{L})/u.exec(text) ?? []
  const found = number ? `${part.charAt(0).toUpperCase()}${number}` : (named ?? (reversed && `Q${reversed}`))
  return found && /^(?:Q[1-4]|H[12])$/.test(found) ? found : undefined
}

/**
 * The one period that a text names. Text that names several, as "2019 vs. 2018" does, has none.
 *
 * @example periodOf('Year ended May 31, 2019') // '2019'
 * @example periodOf('May 31, 2019') // '2019-05-31'
 */
export function periodOf(text: string): string | undefined {
  if (text.length > maxLength || !/\d\d/.test(text)) return undefined
  const [year, ...others] = yearsIn(text)
  if (!year || others.length > 0) return undefined
  if (/\b(?:thereafter|beyond|after|later|prior to|before|through|since)\b(?! tax)/i.test(text) && text.length < 30)
    return undefined
  const part = partOfYear(text)
  if (part) return `${year}-${part}`
  const [within, ...more] = monthsAndDays(text)
  if (more.length > 0) return undefined
  const date = numericDate(text) ?? (within ? `${year}-${within}` : year)
  const isWholeYear = /\b(?:years?[- ]end(?:ed|ing)|(?:12|twelve) months|5[23] weeks)\b/i.test(text)
  // A year of 52 weeks that ends just after New Year is mostly the year before, so its date has to speak for it.
  return isWholeYear && !/-01-0[1-7]$/.test(date) ? year : date
}

const periodWord =
  /^(?:.{1,3}|fiscal|financial|calendar|years?|quarters?|half|months?|weeks|period|end(?:ed|ing)|three|nine|twelve|first|second|third|fourth|restated|unaudited|jahr|stand)$/i

/** Whether a text does nothing but name a time, as "Fiscal 2019" and "Years ended June 30," do. */
export function isOnlyTime(text: string): boolean {
  if (text.length > 80 || /[%\p{Sc}]/u.test(text)) return false
  const words = text.match(/\p{L}+/gu) ?? []
  const namesTime = yearsIn(text).length > 0 || words.some((word) => word.length > 3 || monthOf(word))
  return namesTime && words.every((word) => periodWord.test(word) || monthOf(word))
}

/** The period of a row whose label is one, or is a balance at one. In "Notes due 2029" the year is part of a name. */
export function periodOfLabel(label: string): string | undefined {
  if (!/(?<!\d)(?:(?:19|20)\d\d|[FY] ?['’]?\d\d)(?!\d)/.test(label)) return undefined
  const isDated = /\b(?:at|as of|on|ended|ending|balances?|fiscal|during|for)\b|\p{L} \d\d?, \d{4}$/iu.test(label)
  const isName = /\b(?:due|matur|expir|notes?\b|act\b|plan\b|ASU\b)/i.test(label)
  return isOnlyTime(label) || (isDated && !isName) ? periodOf(label) : undefined
}

/** The period that a caption gives all of its table: "as of June 30, 2019", but not "under the 2012 Plan". */
export function periodOfCaption(caption: string): string | undefined {
  const phrase =
    /\b(?:[Aa]s of|[Aa]t|[Ff]or|[Ii]n|[Dd]uring|[Ff]iscal|FY)\b[^.;:()\d]{0,40}(?:\d\d?,? [^.;:()\d]{0,12})?(?:19|20)\d\d\b(?![-–]| \p{Lu}\p{Ll})/gu
  const dated = caption.split(' — ').findLast((part) => yearsIn(part).length > 0)
  if (!dated || yearsIn(dated).length > 1) return undefined
  const found = isOnlyTime(dated) || /, \d{4}$/.test(dated) ? dated : dated.match(phrase)?.at(-1)
  return found && periodOf(found)
}

/** The quarter or half of a year that a column is for. In a table of quarters, "3rd" is enough. */
export function partOfColumn(name: string, caption: string): string | undefined {
  const [ordinal] = /\b(?:first|second|third|fourth|1st|2nd|3rd|4th)\b/i.exec(name) ?? []
  return partOfYear(name) ?? (ordinal && /quarter/i.test(name + caption) ? partOfYear(`${ordinal} quarter`) : undefined)
}
