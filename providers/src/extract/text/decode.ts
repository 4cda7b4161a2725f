import { isUtf8 } from 'node:buffer'
import { stripVTControlCharacters } from 'node:util'

/** UTF-16 shows in its byte-order mark, or in the zero half of each space, digit and Latin letter. */
function wideEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  const sample = bytes.subarray(0, 4096)
  const zerosAt = (parity: number) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length
  if (!sample.includes(0)) return undefined
  const [even, odd] = [zerosAt(0), zerosAt(1)]
  if (Math.max(even, odd) < sample.length / 20) return undefined
  return odd > even * 4 ? 'utf-16le' : even > odd * 4 ? 'utf-16be' : undefined
}

/** Other encodings almost never form valid UTF-8 sequences, so a few broken bytes among many good ones are damage. */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes.subarray(0, 2 ** 20))
  const broken = text.match(/\uFFFD/g)?.length ?? 0
  return (text.match(/[\u0080-\uFFFC]/g)?.length ?? 0) >= broken
}

function legacyEncoding(label: string | undefined): string | undefined {
  try {
    const { encoding } = new TextDecoder(label)
    return encoding.startsWith('utf-') ? undefined : encoding
  } catch {
    return undefined
  }
}

async function guessEncoding(bytes: Uint8Array): Promise<string> {
  const firstHigh = bytes.findIndex((byte) => byte > 0x7f)
  const sample = bytes.subarray(Math.max(0, firstHigh - 2 ** 12), firstHigh + 2 ** 16)
  const { default: chardet } = await import('chardet')
  const guesses = chardet.analyse(sample).filter(({ name }) => legacyEncoding(name))
  const western = guesses.find(({ name }) => legacyEncoding(name) === 'windows-1252')?.confidence ?? 0
  const [best] = guesses
  // On a few lines the guesses are noise, and windows-1252 is by far the likeliest.
  const isSure = best && best.confidence > western + 10 && sample.filter((byte) => byte > 0x7f).length >= 10
  return isSure ? best.name : 'windows-1252'
}

/** Text with `\n` line ends. What the bytes show comes before what a server or the markup declares, which is often wrong. */
export async function decodeText(bytes: Uint8Array, declared?: string): Promise<string> {
  const opening = Buffer.from(bytes.subarray(0, 2 ** 14)).toString('latin1')
  const [, inMarkup] =
    /<(?:meta\b[^<>]{0,200}?charset|\?xml[^<>]{0,50}?encoding) ?= ?["']?([\w:-]+)/i.exec(opening) ?? []
  const isUnicode = () => isUtf8(bytes) || opening.startsWith('\xEF\xBB\xBF') || isDamagedUtf8(bytes)
  const encoding =
    wideEncoding(bytes) ??
    (isUnicode() ? 'utf-8' : (legacyEncoding(declared) ?? legacyEncoding(inMarkup) ?? (await guessEncoding(bytes))))
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\r\n|\r\n?/g, '\n')
  // A terminal's output has colour codes in it.
  return text.includes('\x1B[') ? stripVTControlCharacters(text) : text
}
