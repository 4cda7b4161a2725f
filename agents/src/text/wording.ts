/** Gives a text its opening capital, unless it opens with a name such as "iPhone" or `node.js`. */
export function capitalise(text: string): string {
  return /^\p{Ll}+(?:[\s,:;'’-]|$)/u.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text
}

/** Takes the capital from a heading that is to stand inside a sentence. Names of several words and acronyms keep it. */
export function inSentence(text: string): string {
  return /^.[^\p{Lu}]*$/u.test(text) ? text.toLowerCase() : text
}

/** "a, b and c". */
export function listOf(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`
}

/** Cuts a text to a length, between words where it has any. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text
  const kept = text.slice(0, length - 1).replace(/[\s,;:]+\S{0,30}$|[\uD800-\uDBFF]$/, '')
  return `${kept}…`
}
