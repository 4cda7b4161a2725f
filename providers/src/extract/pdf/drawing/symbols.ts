import { ticked, unticked } from './boxes.ts'
import type { Glyph } from './marks.ts'

/** By font and code. */
const boxes: Record<string, Record<number, string>> = {
  wingdings: { 111: unticked, 168: unticked, 120: ticked, 253: ticked, 254: ticked },
  wingdings2: { 42: unticked, 163: unticked, 81: ticked, 82: ticked, 83: ticked, 84: ticked },
}

/**
 * Gives glyphs their plain letters. A symbol font's are often given by their codes, as Latin letters or from U+F000 on,
 * so that a minus sign would be lost and a ticked box read as "þ".
 */
export async function spellSymbols(glyphs: readonly Glyph[], normalise: (text: string) => string): Promise<void> {
  for (const glyph of glyphs) {
    const code = glyph.text.charCodeAt(0)
    const isPrivate = code >= 0xf020 && code <= 0xf0ff
    const { symbols } = glyph.font
    if (symbols && (isPrivate || code <= 0xff)) {
      const sign =
        symbols === 'symbol' && isPrivate
          ? (await import('dingbat-to-unicode')).codePoint('Symbol', code & 0xff)
          : undefined
      glyph.text = sign?.string ?? boxes[symbols]?.[code & 0xff] ?? glyph.text
    }
    if (glyph.text > '~') glyph.text = normalise(glyph.text)
  }
}

/** Which of the symbol fonts a font is, by its name. */
export function symbolsOf(name: string): string | undefined {
  return /^(?:symbol|wingdings\d?)/.exec(name.replace(/^[A-Z]{6}\+|[^a-zA-Z\d]/g, '').toLowerCase())?.[0]
}
