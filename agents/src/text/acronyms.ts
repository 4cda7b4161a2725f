const acronym = /\b\p{Lu}{2,6}(?=s?\b)/gu

const initialsOf = (phrase: string) =>
  phrase
    .split(/[\s-]+/)
    .map((word) => word.charAt(0).toUpperCase())
    .join('')

/** The words before "(CAES)" in a text, or a title with those initials. */
function longForm(short: string, text: string, title: string): string {
  if (initialsOf(title) === short) return title
  const at = text.indexOf(` (${short}`)
  if (at < 0) return ''
  const before = text
    .slice(Math.max(0, at - 80), at)
    .split(/[\s-]+/)
    .slice(-short.length - 1)
  const from = before.findIndex((word) => word.charAt(0).toUpperCase() === short.charAt(0))
  return from < 0 ? '' : before.slice(from).join(' ')
}

/** A sentence with its acronyms spelled out as the text around it defines them. For matching, not for reading. */
export function spellOut(sentence: string, text: string, title: string): string {
  return sentence.replace(acronym, (short) => longForm(short, text, title) || short)
}
