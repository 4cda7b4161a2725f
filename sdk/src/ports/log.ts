type Write = (fields: Record<string, unknown>, message: string) => void

/** A structured logger, such as pino. Nodes log ids and causes: never a key, a question or a source's text. */
export type Log = { info: Write; warn: Write }

export const silentLog: Log = { info() {}, warn() {} }
