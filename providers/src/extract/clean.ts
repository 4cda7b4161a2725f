const ligatures = /[\uFB00-\uFB06]/g
/** Controls, icons, soft hyphens, zero-width spaces and direction overrides. Joiners stay, because they spell words. */
const invisible = /(?![\t-\r\x85])\p{Cc}|[\p{Co}\u00AD\u200B\u2060\uFEFF\u202A-\u202E\u2066-\u2069]/gu
/** Anything but Latin letters and common punctuation, which need no cleaning. */
const unusual = /[^ -~¡-¬®-ſ‐-‧€]/
const unspaced =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}，；：！？]/u

/** One line of well-formed text, with single spaces and nothing that a reader would not see. */
export function cleanLine(text: string): string {
  if (!unusual.test(text) && !text.includes('  ')) return text.trim()
  const visible = text
    .toWellFormed()
    .replace(invisible, '')
    .replace(ligatures, (ligature) => ligature.normalize('NFKC'))
    .normalize('NFC')
  return visible.replace(/[\s\x85]{2,}|[^\S ]|\x85/g, ' ').trim()
}

/** At most `length` UTF-16 units, without half a character at the end. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`
}

/** What a line break inside a paragraph stands for: a space, except in scripts that are written without any. */
export function gapBetween(before: string, after: string): string {
  return unspaced.test(before.slice(-1)) && unspaced.test(after.charAt(0)) ? '' : ' '
}

export function endsSentence(text: string): boolean {
  return /[.!?:。！？؟।…]["'”’»)\]」]{0,3}$/.test(text.slice(-5))
}

export function startsListItem(text: string): boolean {
  return /^(?:[-*+–]\s|[•◦▪‣●■\uF0B7\uF0A7]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s)/.test(text)
}

/** The title in a file's properties, unless a program put a placeholder or a file name there. */
export function statedTitle(value: unknown): string | undefined {
  const title = typeof value === 'string' ? cleanLine(value) : ''
  const isPlaceholder =
    /^(?:\(?(?:untitled|anonymous)|microsoft \w+ - |powerpoint|word document|(?:document|presentation|slide|book) ?\d*$)|\.[a-z]{3,4}$/i
  return title.length > 2 && !isPlaceholder.test(title) ? title : undefined
}

/** Keeps a raised number raised, so that 10⁶ does not read as 106. */
export function superscript(text: string): string {
  if (!/^[-−+]?\d{1,3}$/.test(text)) return text
  return text.replace(/./g, (character) => '⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺'.charAt('0123456789-−+'.indexOf(character)))
}
