/** Days between the two starts that Excel counts dates from. */
const days1900To1904 = 1462

export const plainNumber = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)))

/** A value with all its digits. */
export function unrounded(value: number, isPercent: boolean): string {
  return isPercent ? `${Number((value * 100).toPrecision(12))}%` : plainNumber(value)
}

/** Takes a number format, or the id of a built-in one. */
export type Formatter = (pattern: string | number) => (value: number) => string

/** Shows numbers as Excel does, since the format holds the unit: 0.125 may be 12.5%, and 45000 a date. */
export async function numberFormatter(isFrom1904: boolean): Promise<Formatter> {
  const { format, getFormatFromId, getFormatDateInfo, isDateFormat, isValidFormat } = await import('numfmt')
  return (given) => {
    const pattern = typeof given === 'number' ? getFormatFromId(given) : given
    if (!pattern || /^(?:general|@)$/i.test(pattern) || !isValidFormat(pattern)) return plainNumber
    const date = isDateFormat(pattern) ? getFormatDateInfo(pattern) : undefined
    // 1/2/24 reads differently from one country to the next.
    // A currency's locale must not turn 1,410 into 1.410.
    const shown =
      date?.day && date.year
        ? `yyyy-mm-dd${date.hours ? ' hh:mm' : ''}`
        : pattern.replace(/(?<=\[\$[^\]-]+)-[^\]]+/g, '')
    const shift = isFrom1904 && date?.month ? days1900To1904 : 0
    return (value) => format(shown, value + shift, { throws: false }).replace(/(?<=\p{Sc}) +/u, '')
  }
}
