// What the web app too needs to know of libraries. It loads no schema.
import type { ApiDescribed, ApiLibraryChange, Correctable, Researched } from './libraryApi.ts'

export { libraryLimits } from './libraryLimits.ts'

/** "Annual reports: a.pdf, b.pdf and 4 more". Empty for a bounty without documents. */
export function describeDocuments({ documents, documentCount, library }: Researched, most = 3): string {
  const more = (documentCount ?? documents.length) - Math.min(most, documents.length)
  const names = documents.slice(0, most).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en')} more` : '')
  return library ? `${library}: ${names}` : names
}

/** What one change did, or several in a row. */
export function describeChange(...changes: ApiLibraryChange[]): string[] {
  const verbs = { Added: 'added', Replaced: 'replaced', Unchanged: 'unchanged', Removed: 'removed' } as const
  const lines = Object.entries(verbs).flatMap(([verb, list]) => {
    const documents = changes.flatMap((change) => change[list])
    return documents.length > 0 ? `${verb}: ${describeDocuments({ documents }, 10)}` : []
  })
  return [...lines, ...new Set(changes.flatMap(({ stays }) => stays))]
}

export const factLabels: Record<Correctable, string> = {
  title: 'Title',
  subject: 'About',
  period: 'Period',
  publishedAt: 'Published',
  effectiveFrom: 'Applies from',
}

/** What to show of a document. Whose it is and of when are shown even if unknown, since a question leans on them. */
export function factsOf(document: ApiDescribed): { label: string; value?: string; isCorrected?: boolean }[] {
  const facts = (Object.keys(factLabels) as Correctable[]).flatMap((field) => {
    const [value, isCorrected] = [document[field], document.corrected.includes(field)]
    const isShown = value || isCorrected || field === 'subject' || field === 'period'
    return isShown ? { label: factLabels[field], value: value ?? (isCorrected ? 'none' : undefined), isCorrected } : []
  })
  return document.replacedBy ? [...facts, { label: 'Later version', value: document.replacedBy }] : facts
}
