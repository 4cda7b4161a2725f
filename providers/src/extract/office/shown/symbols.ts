import { codePoint } from 'dingbat-to-unicode'

export const box = (isTicked: boolean) => (isTicked ? '☑ ' : '☐ ')

/** The symbol fonts have many shapes of box, tick and cross, which few other fonts can show. */
const plainShapes: [RegExp, string][] = [
  [/[□◻🞎🞏🞐🗆]/u, '☐'],
  [/🗹/u, '☑'],
  [/[⌧🗵🗷⮽]/u, '☒'],
  [/🗸/u, '✓'],
  [/[🗴🗶]/u, '✗'],
]

/** What a symbol font shows for a text: in Symbol, `m` is μ. Programs may store its codes from U+F000 up. */
export function inFont(text: string, font = ''): string {
  if (!/^(?:symbol|w[ei][bn]g?dings)/i.test(font)) return text
  const name = font.replace(/^symbol ?mt$|-regular$/i, (part) => (part.startsWith('-') ? '' : 'Symbol'))
  return text.replace(/[!-\xFF\uF020-\uF0FF]/g, (character) => {
    const shown = codePoint(name, character.charCodeAt(0) & 0xff)?.string ?? character
    return plainShapes.find(([shapes]) => shapes.test(shown))?.[1] ?? shown
  })
}

/** A list's bullet says something only when it is a box or a cross. */
export function bulletLabel(bullet: string, font?: string): string {
  return /^[☐☑☒✗✘]/.exec(inFont(bullet, font))?.[0] ?? ''
}
