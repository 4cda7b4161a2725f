import type { ResultClaim } from './result.ts'

type Source = ResultClaim['source']

/** A reference names so many authors in full. Of more it names the first three. */
const maxNamed = 6

/** "Ada Byron, Mary Shelley (1843)", for a paper. */
export function authorsOf({ authors, publishedAt }: Source): string | undefined {
  if (!authors) return undefined
  const names = authors.length > maxNamed ? `${authors.slice(0, 3).join(', ')} et al.` : authors.join(', ')
  return publishedAt ? `${names} (${publishedAt.slice(0, 4)})` : names
}

export function doiLinkOf({ doi }: Source): string | undefined {
  const escaped = (sign: string) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`
  return doi && `https://doi.org/${doi.replace(/[^\w./:;-]/g, escaped)}`
}
