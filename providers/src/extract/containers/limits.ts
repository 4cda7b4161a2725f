/** For one file that holds others, counting all that it holds at every depth. */
export const containerLimits = { files: 50_000, bytes: 400 * 2 ** 20, depth: 5, timeMs: 600_000 }

/** Dot files, Office's lock files, and what Windows, macOS and npm leave in folders. */
export const hiddenName = /^(?:\.|~\$|(?:thumbs\.db|desktop\.ini|__MACOSX|node_modules)$)/i
