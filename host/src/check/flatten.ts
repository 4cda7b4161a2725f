import type { MarkedToken, Token } from 'marked'

type Citation = { link: string } | { mark: string }
type References = Map<string, string | undefined>

/** While text is flattened, a citation stands in it as its index between these two private-use characters. */
const placeholder = /\uE000(\d+)\uE001/g
/** Stands for a bracket in code, which opens no citation. */
const codeBracket = '\uE002'
export const reserved = /[\uE000-\uE002]/g

const numberMark = /\[\^([^\]\s]{1,40})\]|[[【](\d{1,3}(?: ?[-–,;] ?\d{1,3}){0,30})(?:†[^\]】]{0,80})?[\]】]/g
const maxRange = 30

/** The words of a link that only points to a source, and is no part of its sentence. */
const pointer =
  /^\W*(?:\^?\d{1,3}|sources?(?: \d+)?|link|ref(?:erence)?|citation|(?:https?:\/\/|www\.)\S+|[a-z\d-]+(?:\.[a-z\d-]+)*\.(?:com|org|net|gov|edu|io|uk|de|int))?\W*$/i

const sourceLabel = /(?<=[.!?])\s+(?:sources?|references?|via):\s*$/i

function labelsIn(numbers: string): string[] {
  return numbers.split(/[,;]/).flatMap((part) => {
    const [from = 0, to = from] = part
      .split(/[-–]/)
      .filter((number) => number.trim())
      .map(Number)
    return Array.from({ length: Math.min(maxRange, Math.max(1, to - from + 1)) }, (_, at) => String(from + at))
  })
}

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'" }

/** What is left of "(see Smith, 2020)" once the link in it has become a citation. */
const emptyAside =
  /[([](?:(?:see(?: also)?|sources?|via|cf)[.:]? ?)?((?:\uE000\d+\uE001)+)[ ,;]*(?:\d{4}\w?|n\.d\.)?[)\]]/gi
/** This project's own reports put these after a citation. */
const remark = / \((?:inference|\d+ sources)(?:, \d+ sources)?\)/g

/** Whether the words of a link name a source, and are no part of the sentence, going by what stands on either side. */
function namesSource(words: string, before: string, after: string): boolean {
  if (pointer.test(words)) return true
  const opensAside = /\((?:(?:see(?: also)?|sources?|via|cf)[.:]? )?(?:\uE000\d+\uE001[ ,;]*)*$/i.test(before)
  if (opensAside) return /^\s*[),;]/.test(after)
  const followsSentence = /[.!?。]["”]?(?:\s|[,;]|\uE000\d+\uE001)*$/.test(before)
  const isSentence = /^[.!?]|^,? \p{Ll}/u.test(after) || /(?:\S+ ){2}\S*\p{Ll}{3}[.!]$/u.test(words)
  return followsSentence && !isSentence
}

function textOf(tokens: Token[], cite: (citation: Citation) => string, numbered: boolean): string {
  return (tokens as MarkedToken[]).reduce((text, token, at, all) => {
    const [before, after] = [text.slice(-200), all[at + 1]?.raw ?? '']
    if (token.type === 'br') return `${text} `
    if (token.type === 'image' || token.type === 'checkbox') return text
    if (token.type === 'codespan') return text + token.text.replaceAll('[', codeBracket)
    if (token.type === 'html') {
      const href = /^<a\s[^>]*href=["']([^"'#][^"']*)/i.exec(token.text)?.[1]
      if (href) return text + cite({ link: href })
      if (/^<sup>/i.test(token.text) && numbered && /^[\d,–-]+$/.test(after)) return `${text}[`
      return /^<\/sup>/i.test(token.text) && /\[[\d,–-]+$/.test(before) ? `${text}]` : text
    }
    const words =
      'tokens' in token && token.tokens ? textOf(token.tokens, cite, numbered) : 'text' in token ? token.text : ''
    if (token.type !== 'link' || /^mailto:/i.test(token.href)) return text + words
    if (token.href.startsWith('#')) return text + (/^\d+$/.test(words) ? `[${words}]` : words)
    const mark = cite({ link: token.href })
    if (sourceLabel.test(before)) return text.replace(sourceLabel, '') + mark
    return text + (namesSource(words, before, after) ? mark : words + mark)
  }, '')
}

/** The plain text of a paragraph, and its citations with their offsets in it. */
export function flatten(tokens: Token[], references: References) {
  const citations: Citation[] = []
  const cite = (citation: Citation) => `\uE000${citations.push(citation) - 1}\uE001`
  const citeLabel = (label: string) => {
    const link = references.get(label.toLowerCase())
    return cite(link ? { link } : { mark: `[${label}]` })
  }

  const marked = textOf(tokens, cite, references.size > 0)
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (entity, name) => entities[name] ?? entity)
    .replace(/\s+/g, ' ')
    .replace(/\[([^[\]\d^][^[\]]*)\](?=\[\d+\])/g, '$1')
    .replace(numberMark, (_, footnote, numbers) => (footnote ? [footnote] : labelsIn(numbers)).map(citeLabel).join(''))
    .replace(/\uE001[ ,;]+(?=\uE000)/g, '\uE001')
    .replace(emptyAside, '$1')
    .replace(remark, '')
    .replace(/ (?=(?:\uE000\d+\uE001)+(?![\p{L}\uE000]))/gu, '')
    .replaceAll(codeBracket, '[')

  let removed = 0
  const placed = [...marked.matchAll(placeholder)].flatMap(({ 0: mark, 1: index, index: at }) => {
    const offset = at - removed
    removed += mark.length
    const citation = citations[Number(index)]
    return citation ? { ...citation, offset } : []
  })
  return { text: marked.replace(placeholder, ''), placed }
}
