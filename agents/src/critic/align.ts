import type { Token } from '../text/tokens.ts'

/** A place where two texts differ. `inner` is false before their first shared word and after their last. */
export type Edit = { stated: Token[]; claimed: Token[]; inner: boolean }

/** `shared` holds the source's side of the longest sequence of words that both texts have. */
export type Alignment = { shared: Token[]; edits: Edit[] }

/** Lines a claim up with a sentence of its source. Of equally long alignments it takes the least broken. */
export function align(stated: readonly Token[], claimed: readonly Token[]): Alignment {
  const width = claimed.length + 1
  const best = new Float32Array((stated.length + 1) * width)
  const at = (i: number, j: number) => best[i * width + j] ?? 0
  const same = (i: number, j: number) => stated[i] !== undefined && stated[i]?.key === claimed[j]?.key
  const matched = (i: number, j: number) =>
    same(i, j)
      ? at(i + 1, j + 1) +
        (stated[i]?.kind === 'stop' ? 2 : 4) +
        Number(same(i + 1, j + 1)) +
        Number(same(i - 1, j - 1))
      : -1
  for (let i = stated.length - 1; i >= 0; i--) {
    for (let j = claimed.length - 1; j >= 0; j--)
      best[i * width + j] = Math.max(matched(i, j), at(i + 1, j), at(i, j + 1))
  }

  const shared: Token[] = []
  const edits: Edit[] = []
  let from = { i: 0, j: 0 }
  const close = (i: number, j: number, inner: boolean) => {
    if (i > from.i || j > from.j)
      edits.push({ stated: stated.slice(from.i, i), claimed: claimed.slice(from.j, j), inner })
    from = { i: i + 1, j: j + 1 }
  }
  for (let i = 0, j = 0; i < stated.length && j < claimed.length; ) {
    if (matched(i, j) === at(i, j)) {
      close(i, j, shared.length > 0)
      shared.push(...stated.slice(i, i + 1))
      i++
      j++
    } else if (at(i + 1, j) >= at(i, j + 1)) i++
    else j++
  }
  close(stated.length, claimed.length, false)
  return { shared, edits }
}
