import { plainLine, plural } from '@scholar-swarm/sdk'
import { describeDocuments, factsOf } from '@scholar-swarm/sdk/libraries'
import type { ApiDescribed, ApiLibraryChange, ApiLibraryFile } from '@scholar-swarm/sdk/libraries/api'

function linesOf(document: ApiDescribed, file: string): string[] {
  const facts = factsOf(document).map(
    ({ label, value = 'unknown', isCorrected }) =>
      `  ${label.padEnd(15)} ${plainLine(value)}${isCorrected ? ' (corrected)' : ''}`,
  )
  return document.path === file ? facts : [plainLine(document.path), ...facts].map((line) => `  ${line}`)
}

export function describeFiles(files: readonly ApiLibraryFile[]): string[] {
  return files.flatMap(({ name, read: { documents = [], documentCount = 0, problems = [] } = {} }) => [
    plainLine(name),
    ...(documentCount > documents.length ? [`  ${plural(documentCount, 'document')}`] : []),
    ...documents.flatMap((document) => linesOf(document, name)),
    ...problems.map((problem) => `  ${(documentCount > 0 ? 'Left out' : 'Not read').padEnd(15)} ${plainLine(problem)}`),
  ])
}

export function describeChange({
  name,
  fileCount,
  created,
  added,
  replaced,
  unchanged,
  removed,
  stays,
}: ApiLibraryChange) {
  const named = Object.entries({ Added: added, Replaced: replaced, Unchanged: unchanged, Removed: removed })
  return [
    ...named.flatMap(([verb, documents]) =>
      documents.length > 0 ? `${verb}: ${describeDocuments({ documents }, 10)}` : [],
    ),
    `The ${created ? 'new ' : ''}library "${name}" has ${plural(fileCount, 'file')}.`,
    ...stays,
  ].map(plainLine)
}
