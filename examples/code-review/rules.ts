/** What the review looks for. `search` is what a researcher asks the librarian, and `pattern` is what makes it a finding. */
export const rules = [
  { name: 'Code made from text', search: 'eval(', pattern: /(?<![\w.])eval\(/, says: 'runs text as code' },
  { name: 'Swallowed errors', search: 'catch', pattern: /catch\s*(\(\w*\))?\s*\{\s*\}/, says: 'drops an error unseen' },
  {
    name: 'Markup made from text',
    search: 'innerHTML',
    pattern: /\.innerHTML\s*\+?=(?!=)/,
    says: 'writes text into a page as markup',
  },
]

/** A finding in words. Passage `index` of a file is its line `index + 1`. */
export function findingAt(file: string, index: number, rule: (typeof rules)[number]): string {
  return `${file}:${index + 1} ${rule.says}.`
}
