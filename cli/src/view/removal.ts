const listed = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n')

export function describeRemoval(headline: string, { removed, stays }: { removed: string[]; stays: string[] }): string {
  return `${headline}\n\nRemoved:\n${listed(removed)}\n\nWhat stays:\n${listed(stays)}`
}
