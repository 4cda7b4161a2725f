import { Tokenizer } from '@huggingface/tokenizers'
import { expect, test } from 'vitest'
import { unigramSplitter } from './unigram.ts'

const vocab = Object.entries({
  '<unk>': 0,
  '▁': -2,
  '▁d': -3,
  '▁da': -4,
  a: -3,
  m: -3,
  am: -2,
  mm: -5,
  大: -6,
  大坝: -7,
})
const none = { normalizer: null, pre_tokenizer: null, post_processor: null, decoder: null, added_tokens: [] }
const library = new Tokenizer({ ...none, model: { type: 'Unigram', unk_id: 0, vocab } }, {})

test.each(['▁dam', '▁damm', '▁大坝大', '▁da🙂?m'])('splits %s as the tokenizer library does', (word) => {
  expect(unigramSplitter(vocab, 0)(word).map(({ id }) => id)).toEqual(library.encode(word).ids)
})
