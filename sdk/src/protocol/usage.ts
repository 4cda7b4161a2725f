import type { Usage } from './bodies.ts'

/** `undefined` when no model was called. The cost is that of the calls whose prices were known. */
export function sumUsage(parts: readonly (Usage | undefined)[]): Usage | undefined {
  const used = parts.filter((part) => part !== undefined)
  if (used.length === 0) return undefined
  const sum = (of: (part: Usage) => number | undefined) => used.reduce((total, part) => total + (of(part) ?? 0), 0)
  const tokens = { inputTokens: sum((part) => part.inputTokens), outputTokens: sum((part) => part.outputTokens) }
  return used.some(({ costUsd }) => costUsd !== undefined)
    ? { ...tokens, costUsd: sum((part) => part.costUsd) }
    : tokens
}
