/** A word with capitals further on keeps its case, which may be its meaning: mW is not MW. */
const lowerFirstWord = /^([^\p{L}\p{N}]*)(\p{Ll})(?!\p{L}*\p{Lu})/u

function capitalOf(letter: string): string {
  const capital = letter.toUpperCase()
  // Some letters share a capital, as ı and i do.
  return capital.toLowerCase() === letter ? capital : letter
}

/**
 * A question as its hash covers it: with single spaces, a first capital and a final question mark. Any other change could
 * change what is asked.
 *
 * @example standardSpelling(' is  the dam open') // 'Is the dam open?'
 */
export function standardSpelling(question: string): string {
  const words = question
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/ ?[?？؟]$/, '')
  return `${words.replace(lowerFirstWord, (_, lead: string, letter: string) => lead + capitalOf(letter))}?`
}
