import { plainLine, plural } from '@scholar-swarm/sdk'
import { factsOf } from '@scholar-swarm/sdk/libraries'
import type { ApiDescribed, ApiLibraryFile } from '@scholar-swarm/sdk/libraries/api'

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
