import { join } from 'node:path'
import { z } from 'zod'
import { readJson } from './prepare.ts'
import { type Piece, unigramSplitter } from './unigram.ts'

const maxRememberedWords = 50_000
/** No word is longer. What is, such as an encoded image, would take long to split and mean nothing. */
const word = /\S{1,200}/g

/** `start` and `end` are offsets into the text. */
type Token = { id: number; start: number; end: number }

/** `second` is where the tokens of the second text begin. */
export type Pair = { ids: number[]; segments: number[]; second: number }

export type PairTokenizer = {
  /** The first `most` tokens of a text. */
  tokenize(text: string, most: number): Token[]
  pair(first: readonly Token[], second: readonly Token[]): Pair
  single(text: readonly Token[]): Pair
  /** Lays two texts out as one, in the places that a prompt marks with `{premise}` and `{claim}`. */
  fill(prompt: string, premise: readonly Token[], claim: readonly Token[]): Pair
}

/** The part of `@huggingface/tokenizers` that is used. Its own declarations do not resolve under Node's rules. */
type Library = {
  encode(
    text: string,
    options: { text_pair?: string; add_special_tokens?: boolean; return_token_type_ids?: boolean },
  ): { ids: number[]; token_type_ids?: number[] }
  decode(ids: number[]): string
}

const definitionSchema = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string(), special: z.boolean().optional() })),
})

/** DeBERTa's vocabulary has more pieces than this, and so has one for many languages. */
const manyPieces = 100_000
/** The marks around a text are among a vocabulary's first few pieces. */
const firstPieces = 4
const largeUnigramSchema = z.looseObject({
  type: z.literal('Unigram'),
  unk_id: z.int().max(firstPieces - 1),
  vocab: z.custom<[string, number][]>((vocab) => Array.isArray(vocab) && vocab.length >= manyPieces),
})

async function openLibrary(folder: string): Promise<{ library: Library; reserved: Set<number>; split: Splitter }> {
  const { Tokenizer } = await import('@huggingface/tokenizers')
  const definition = definitionSchema.parse(await readJson(join(folder, 'tokenizer.json')))
  // A page that spells out "[SEP]" must not get to end its own part of the input.
  const reserved = new Set(definition.added_tokens.filter((t) => t.special && !/unk/i.test(t.content)).map((t) => t.id))
  const { data: model } = largeUnigramSchema.safeParse(definition.model)
  if (!model) {
    const library: Library = new Tokenizer(definition, {})
    return { library, reserved, split: splitterOf(library) }
  }
  const library: Library = new Tokenizer(
    { ...definition, model: { ...model, vocab: model.vocab.slice(0, firstPieces) } },
    {},
  )
  return { library, reserved, split: bySentencePiece(unigramSplitter(model.vocab, model.unk_id)) }
}

type Splitter = (word: string) => Piece[]

const splitterOf =
  (library: Library): Splitter =>
  (text) =>
    library.encode(text, { add_special_tokens: false }).ids.map((id) => ({ id, text: library.decode([id]) }))

const bySentencePiece =
  (split: Splitter): Splitter =>
  (text) =>
    (text.normalize('NFKC').match(/[^\s\p{Cc}\p{Cf}]+/gu) ?? []).flatMap((each) => split(`▁${each}`))

/** Tokenizes word by word, which gives the offsets that the library lacks and lets words be remembered. */
export async function openTokenizer(folder: string): Promise<PairTokenizer> {
  const { library, reserved, split } = await openLibrary(folder)
  const words = new Map<string, Token[]>()

  function tokensOfWord(text: string): Token[] {
    const lower = text.toLowerCase()
    let cursor = 0
    const pieces = split(text).filter(({ id }) => !reserved.has(id))
    return pieces.map(({ id, text: written }) => {
      const piece = written
        .replace(/^##|^▁/, '')
        .trim()
        .toLowerCase()
      const start = lower.length === text.length ? lower.indexOf(piece, cursor) : -1
      if (start < 0) return { id, start: cursor, end: text.length }
      cursor = start + piece.length
      return { id, start, end: cursor }
    })
  }

  function tokenize(text: string, most: number): Token[] {
    const tokens: Token[] = []
    for (const match of text.matchAll(word)) {
      const spaced = match.index > 0 ? ` ${match[0]}` : match[0]
      const offset = Math.max(0, match.index - 1)
      if (words.size >= maxRememberedWords) words.clear()
      const pieces = words.get(spaced) ?? tokensOfWord(spaced)
      words.set(spaced, pieces)
      for (const { id, start, end } of pieces) tokens.push({ id, start: offset + start, end: offset + end })
      if (tokens.length >= most) break
    }
    return tokens.slice(0, most)
  }

  // The marks around a pair of one-token texts show where any pair goes.
  const sample = library.encode('a', { text_pair: 'a', return_token_type_ids: true })
  const [firstAt, secondAt, ...others] = sample.ids.flatMap((id, at) => (reserved.has(id) ? [] : at))
  if (firstAt === undefined || secondAt === undefined || others.length > 0)
    throw new Error('its tokenizer takes no pairs')

  function pair(first: readonly Token[], second: readonly Token[]): Pair {
    const parts = sample.ids.map((id, at) => (at === firstAt ? first : at === secondAt ? second : [{ id }]))
    return {
      ids: parts.flatMap((part) => part.map((token) => token.id)),
      segments: parts.flatMap((part, at) => part.map(() => sample.token_type_ids?.[at] ?? 0)),
      second: parts.slice(0, secondAt).flat().length,
    }
  }

  function fill(prompt: string, premise: readonly Token[], claim: readonly Token[]): Pair {
    const body = prompt.split(/(\{premise\}|\{claim\})/).flatMap((part) => {
      if (part === '{premise}' || part === '{claim}') return (part === '{claim}' ? claim : premise).map(({ id }) => id)
      return part ? library.encode(part, { add_special_tokens: false }).ids : []
    })
    return alone(body)
  }

  function alone(body: readonly number[]): Pair {
    const ids = [...sample.ids.slice(0, firstAt), ...body, ...sample.ids.slice(-1)]
    return { ids, segments: ids.map(() => 0), second: 0 }
  }

  return { tokenize, pair, fill, single: (text) => alone(text.map(({ id }) => id)) }
}
