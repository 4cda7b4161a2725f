import type { Omissions } from './omissions.ts'
import { pageNumber } from './paragraphs.ts'
import { box, inFont } from './symbols.ts'

type Field = { code: string; isInResult: boolean; hasResult: boolean; value?: string }

/** What a form field of RTF or DOC shows. Type 1 is a box and 2 a list, and the result 25 means "as by default". */
export function formFieldValue(
  type: number | undefined,
  result = 25,
  usual = 0,
  entries: readonly string[] = [],
): string | undefined {
  const value = result === 25 ? usual : result
  return type === 1 ? box(value === 1) : type === 2 ? entries[value] : undefined
}

/** Follows Word's fields, each of which has a code that is not shown, and mostly a saved result that is. */
export class Fields {
  readonly #open: Field[] = []
  readonly #omissions: Omissions
  readonly #isMargin: boolean

  /** @param isMargin The text is a header or a footer, where a page number is furniture. */
  constructor(omissions: Omissions, isMargin: boolean) {
    this.#omissions = omissions
    this.#isMargin = isMargin
  }

  begin(): void {
    this.#open.push({ code: '', isInResult: false, hasResult: false })
  }

  get isForm(): boolean {
    return /^\s*FORM/.test(this.#open.at(-1)?.code ?? '')
  }

  /** Gives the open field the state of its check box or its list, which stands in place of any result. */
  setValue(value: string | undefined): void {
    const field = this.#open.at(-1)
    if (field) field.value = value
  }

  addCode(code: string): void {
    const field = this.#open.at(-1)
    if (field && !field.isInResult) field.code += code
  }

  separate(): void {
    const field = this.#open.at(-1)
    if (field) field.isInResult = true
  }

  /** The part of a text that shows at this place. */
  shown(text: string): string {
    const field = this.#open.at(-1)
    if (!field) return text
    this.addCode(text)
    field.hasResult ||= field.isInResult && text !== ''
    return this.#open.every((each) => this.#showsResult(each)) ? text : ''
  }

  /** Closes a field, and returns what it shows other than a saved result. */
  end(): string {
    const field = this.#open.pop()
    if (!field) return ''
    if (/^\s*(?:EQ|EMBED)\b/i.test(field.code)) return this.shown(this.#omissions.addInlineObject())
    const value = this.#ownValue(field)
    return this.shown(value ?? (field.hasResult ? '' : this.#drawn(field.code.trim())))
  }

  /** Gives up the fields that hide what follows them, so that one which is never closed costs only its own paragraph. */
  dropUnfinished(): void {
    const first = this.#open.findIndex((field) => !this.#showsResult(field))
    if (first >= 0) this.#open.length = first
  }

  #showsResult(field: Field): boolean {
    return field.isInResult && this.#ownValue(field) === undefined
  }

  #ownValue({ code, value }: Field): string | undefined {
    return this.#isMargin && /^\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b/i.test(code) ? pageNumber : value
  }

  /** Some fields are drawn from their code each time. */
  #drawn(code: string): string {
    const [, number, font] = /^SYMBOL (\w+)(?:.*?\\f "([^"]*)")?/i.exec(code) ?? []
    if (Number(number)) return inFont(String.fromCharCode(Number(number)), font)
    if (/^FORMCHECKBOX/i.test(code)) return box(false)
    return /^(?:MACRO|GOTO)BUTTON +\S+ (.*)/i.exec(code)?.[1] ?? ''
  }
}
