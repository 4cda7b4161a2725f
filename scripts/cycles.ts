export type Import = { file: string; target: string }

/** The two files or folders, side by side in one folder, that an import runs between. */
function siblingsOf({ file, target }: Import): [string, string] {
  const [from, to] = [file.split('/'), target.split('/')]
  const depth = from.findIndex((name, at) => name !== to[at]) + 1
  return [from.slice(0, depth).join('/'), to.slice(0, depth).join('/')]
}

/**
 * The imports that are part of a cycle between files, between folders, or between a file and a folder beside it. Of the
 * many that may run one way between two folders, it gives the first.
 */
export function cyclesIn(imports: readonly Import[]): string[] {
  const arrows = new Map<string, Map<string, Import>>()
  for (const found of imports.toReversed()) {
    const [from, to] = siblingsOf(found)
    arrows.set(from, (arrows.get(from) ?? new Map()).set(to, found))
  }

  function leadsTo(start: string, goal: string): boolean {
    const reached = new Set([start])
    for (const each of reached) for (const next of arrows.get(each)?.keys() ?? []) reached.add(next)
    return reached.has(goal)
  }

  return [...arrows]
    .flatMap(([from, targets]) => [...targets].filter(([to]) => leadsTo(to, from)))
    .map(([, { file, target }]) => `${file} imports ${target}`)
    .sort()
}
