// The kit runs in its user's process, which may be Node 20. These are the two functions that the protocol misses there.

function supply(owner: object, name: string, value: unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true })
}

supply(Promise, 'withResolvers', () => {
  const resolvers = {}
  const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }))
  return { promise, ...resolvers }
})

supply(Map, 'groupBy', <Item, Key>(items: Iterable<Item>, keyOf: (item: Item, at: number) => Key) => {
  const groups = new Map<Key, Item[]>()
  for (const [at, item] of [...items].entries()) {
    const key = keyOf(item, at)
    groups.set(key, [...(groups.get(key) ?? []), item])
  }
  return groups
})
