/** `YYYY`, `YYYY-MM` or `YYYY-MM-DD` from a date in metadata. One that reads two ways, as 01/02/2024 does, gives none. */
export function publicationDate(value: unknown): string | undefined {
  const text = String(value ?? '')
    .trim()
    .replace(/^\d{4}\/\d\d?(?:\/\d\d?)?$/, (date) => date.replace(/\b\d\b/g, '0$&'))
  const [, year, month, day] =
    /^(?:D:)?((?:1[5-9]|20)\d\d)(?:[-/.]?(\d\d)(?:[-/.]?(\d\d))?)?(?:$|[T ]|(?<=\d{8})\d{6}(?!\d))/.exec(text) ?? []
  if (year) {
    const date = [year, month, day].filter(Boolean).join('-')
    return new Date(date).toJSON()?.startsWith(date) ? date : undefined
  }
  const [spelled] = /\b\d{1,2} [a-z]{3,9}\.? \d{4}|\b[a-z]{3,9}\.? \d{1,2},? \d{4}/i.exec(text.slice(0, 100)) ?? []
  const hasMonth = spelled && /jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec/i.test(spelled)
  return hasMonth ? new Date(`${spelled} UTC`).toJSON()?.slice(0, 10) : undefined
}

export function today(): string {
  return new Date().toISOString().slice(0, 10)
}
