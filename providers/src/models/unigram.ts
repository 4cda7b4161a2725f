/** How much less likely than the rarest piece SentencePiece takes an unknown character to be. */
const unknownPenalty = 10

export type Piece = { id: number; text: string }

/**
 * Splits a word into the likeliest run of pieces. The tokenizer library does the same with a trie, which for a large
 * vocabulary takes hundreds of megabytes in each process that has one.
 */
export function unigramSplitter(vocabulary: readonly [string, number][], unknown: number): (word: string) => Piece[] {
  const ids = new Map(vocabulary.map(([piece], id) => [piece, id]))
  const scores = Float64Array.from(vocabulary, ([, score]) => score)
  const longestPiece = vocabulary.reduce((most, [piece]) => Math.max(most, piece.length), 1)
  const unknownScore = scores.reduce((least, score) => Math.min(least, score)) - unknownPenalty

  return (word) => {
    const characters = [...word]
    type Path = { score: number; piece?: Piece; before?: Path }
    const best: Path[] = [{ score: 0 }]
    for (let start = 0; start < characters.length; start++) {
      const before = best[start]
      let text = ''
      for (const [length, character] of characters.slice(start, start + longestPiece).entries()) {
        text += character
        const id = ids.get(text)
        if (!before || (id === undefined && length > 0)) continue
        const score = before.score + (id === undefined ? unknownScore : (scores[id] ?? 0))
        const end = start + length + 1
        if (score > (best[end]?.score ?? -Infinity)) best[end] = { score, piece: { id: id ?? unknown, text }, before }
      }
    }
    const pieces: Piece[] = []
    for (let path = best.at(-1); path?.piece; path = path.before) {
      if (path.piece.id !== unknown || pieces[0]?.id !== unknown) pieces.unshift(path.piece)
    }
    return pieces
  }
}
