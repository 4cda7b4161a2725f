// A question word by word. Small words count here: "or", "without" and "per" each change which rows are meant.
import { conceptOf } from '../../../text/concepts.ts'

export type Token = {
  text: string
  start: number
  end: number
  /** In lower case and in the singular. A value is matched by this, since "opened" is not the status Open. */
  form: string
  /** The same for all forms of one word, and for the few words that headers use for one another. */
  key: string
}

const token = /\p{N}+(?:[.,]\p{N}+)+|[\p{L}\p{N}\p{M}]+|[%+<>=≤≥≠/\p{Sc}]/gu
const alike = [
  'quantity qty',
  'amount amt value',
  'employee staff',
  'department dept',
  'assign assignee',
  'weight weigh',
  'transaction txn',
]
const heads = new Map(alike.flatMap((line) => line.split(' ').map((word, _, [head = '']) => [word, head])))

const singular = (word: string) =>
  word
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=ss|x|[cs]h|us)es$/, '')
    .replace(/(?<=.[^su])s$/, '')

export function tokensOf(text: string): Token[] {
  const plain = text.replace(/['’]s\b/g, '  ')
  return [...plain.matchAll(token)].map(({ 0: each, index }) => {
    const lower = each.toLowerCase()
    const form = singular(lower)
    return { text: each, start: index, end: index + each.length, form, key: conceptOf(heads.get(form) ?? lower) }
  })
}

/** Says whether a token is one of some words, in the singular or the plural. */
export function oneOf(words: string): (token: Token | undefined) => boolean {
  const forms = new Set(tokensOf(words).map(({ form }) => form))
  return (token) => token !== undefined && forms.has(token.form)
}

/** Words that join a question's parts, and select no rows. */
export const isGrammar = oneOf(`a an the of in on at for to from by with as that which who whose its their our my we
  i you they there is are was were be been do does did has have had all any`)

/** Words that select rows or combine them. No title or header can account for one of these by having it too. */
export const isLogic = oneOf(
  'no not non or nor without over under above below before after than each only other more less',
)

const related = [...alike, 'employee staff people person who', 'salary wage earn', 'expense spend spent cost']

/** Words by which a table may go, though the question has others. */
export function otherWordsFor(question: string): string[] {
  const asked = tokensOf(question)
  return related.filter((line) => asked.some(oneOf(line)))
}

/** A question, and which of its words a query has accounted for so far. */
export class Words {
  readonly text: string
  readonly all: readonly Token[]
  readonly #read = new Set<Token>()

  constructor(text: string) {
    this.text = text.replace(/n['’]t\b/g, ' not')
    this.all = tokensOf(this.text)
  }

  get unread(): Token[] {
    return this.all.filter((each) => !this.#read.has(each))
  }

  isUnread(token: Token | undefined): boolean {
    return token !== undefined && !this.#read.has(token)
  }

  read(tokens: Iterable<Token | undefined>): void {
    for (const each of tokens) if (each) this.#read.add(each)
  }

  within(start: number, end: number): Token[] {
    return this.all.filter((each) => each.end > start && each.start < end)
  }

  /** The words before some, nearest first. */
  before([first]: readonly Token[]): Token[] {
    return this.within(0, first?.start ?? 0).reverse()
  }

  after(tokens: readonly Token[]): Token[] {
    return this.within(tokens.at(-1)?.end ?? this.text.length, this.text.length)
  }

  /** Each run of unread words that spells a text. */
  spelling(wanted: readonly Token[]): Token[][] {
    return this.all.flatMap((_, at) => {
      const isSame = ({ form }: Token, step: number) =>
        this.all[at + step]?.form === form && this.isUnread(this.all[at + step])
      return wanted.length > 0 && wanted.every(isSame) ? [this.all.slice(at, at + wanted.length)] : []
    })
  }

  /** Reads the first unread words that match a pattern, and are not among those to be `kept`. */
  take(pattern: RegExp, kept: readonly Token[] = []): Token[] | undefined {
    const found = [...this.text.matchAll(new RegExp(pattern, 'gi'))]
      .map(({ 0: whole, index }) => this.within(index, index + whole.length))
      .find((tokens) => tokens.every((each) => this.isUnread(each) && !kept.includes(each)))
    this.read(found ?? [])
    return found
  }
}
