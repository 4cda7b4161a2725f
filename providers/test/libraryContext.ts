/** A `LibraryContext` that keeps its notices. */
export function libraryContext({
  bounty = 'first',
  allow = [],
  block = [],
  language = 'en',
  signal = new AbortController().signal,
} = {}) {
  const notices = []
  return { bounty, domains: { allow, block }, language, signal, notices, notify: (notice) => notices.push(notice) }
}
