import { expect, test } from 'vitest'
import { blobRef, matchesRef } from './merkle.ts'

const pattern = (length) => Uint8Array.from({ length }, (_, at) => at % 251)

// The roots that 0G's own SDK gives.
test.each([
  [1, '0xd397b3b043d87fcd6fad1291ff0bfd16401c274896d8c63a923727f077b8e0b5'],
  [256, '0xe2a94a8afb5941b26a9be1be979c403e33559570b52961b48b3f7d36237fecc8'],
  [257, '0x24b74d6cdc150cad90a1ba71ff747a7e0d377f676fc78dbcc9218d22dafa503b'],
  [513, '0xe049f2ef01ba47692ee32f24428319a73872124e59965a362734d068eec7ffda'],
  [4097, '0xb6c1b3198755cdcf3e030b73b31801aaea2ea41be49229e5e0b5eaa0be775ed8'],
  [262_144, '0x4d533607c0f4423a9287d761e7394aa61552adb7d6a080cdb278ddb65b2eacb7'],
  [307_200, '0x670018e9b5b0ffc559a5155317adb8b36032cc602f80a6fb803243d15690bad4'],
])('the root of %i bytes is 0G’s', (length, root) => {
  expect(blobRef(pattern(length))).toEqual({ root, length })
})

test('the length tells apart blobs that share a root', () => {
  const short = blobRef(Uint8Array.of(0x61))
  expect(short.root).toBe('0x200e594efa2ab0b924e60f9bb9445f75b8d058f0de13b35a83c71d494b0a15ca')
  expect(blobRef(Uint8Array.of(0x61, 0)).root).toBe(short.root)
  expect(matchesRef(Uint8Array.of(0x61, 0), short)).toBe(false)
})
