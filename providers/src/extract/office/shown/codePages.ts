import { UnreadableError } from '../../errors.ts'

const names: Record<number, string> = {
  367: 'windows-1252',
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  10007: 'x-mac-cyrillic',
  32768: 'macintosh',
  32769: 'windows-1252',
  65001: 'utf-8',
}

/** Text in a code page that a file names by its Windows number. */
export function inCodePage(bytes: Uint8Array, page: number): string {
  const name = names[page] ?? (page === 874 || (page >= 1250 && page <= 1258) ? `windows-${page}` : undefined)
  if (!name && bytes.some((byte) => byte > 0x7f)) {
    throw new UnreadableError(
      `Its text is in code page ${page}, which cannot be read.`,
      'Save it as DOCX, XLSX or PDF.',
    )
  }
  return new TextDecoder(name).decode(bytes)
}
