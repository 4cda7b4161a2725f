const maxKeys = 10_000

/** Allows each key `most` uses in a window. The returned function gives the seconds to wait, or 0 to go ahead. */
export function rateLimit(most: number, windowSeconds: number, nowMs = Date.now) {
  const used = new Map<string, number>()
  let endsAtMs = 0
  return (key: string, uses = 1): number => {
    if (nowMs() >= endsAtMs) {
      used.clear()
      endsAtMs = nowMs() + windowSeconds * 1000
    }
    const total = (used.get(key) ?? 0) + uses
    if (total > most || (used.size >= maxKeys && !used.has(key))) return Math.ceil((endsAtMs - nowMs()) / 1000)
    used.set(key, total)
    return 0
  }
}
