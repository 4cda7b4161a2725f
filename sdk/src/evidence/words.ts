const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu

/**
 * Counts what stands between spaces. In scripts that are written without spaces, two characters count as a word: a
 * dictionary would be closer, but every node and auditor must arrive at the same number.
 */
export function countWords(text: string): number {
  const characters = text.match(unspaced)?.length ?? 0
  const rest = characters > 0 ? text.replace(unspaced, ' ').match(/\S*[\p{L}\p{N}]\S*/gu) : text.match(/\S+/g)
  return (rest?.length ?? 0) + Math.ceil(characters / 2)
}
