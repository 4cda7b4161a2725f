import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import type { DocumentInitParameters } from 'unpdf'
import { UnreadableError } from '../errors.ts'

export type Pdf = Awaited<ReturnType<typeof import('unpdf').getDocumentProxy>>

type Message = { chunk?: { fnArray?: number[]; argsArray?: unknown[] } }
type Listener = (event: { data: Message }) => void

/**
 * Joins the two halves of PDF.js in one thread. Its own channel copies every glyph of every page, which takes a seventh
 * of the time. Only the lists themselves are used again by their sender.
 */
function directPort() {
  const listeners = new Set<Listener>()
  return {
    postMessage(message: Message, transfer?: ArrayBuffer[]): void {
      const { chunk } = message
      const data = chunk?.fnArray
        ? { ...message, chunk: { ...chunk, fnArray: chunk.fnArray.slice(), argsArray: chunk.argsArray?.slice() } }
        : structuredClone(message, { transfer: transfer ?? [] })
      Promise.resolve().then(() => {
        for (const listener of listeners) listener({ data })
      })
    },
    addEventListener: (_: string, listener: Listener) => listeners.add(listener),
    removeEventListener: (_: string, listener: Listener) => listeners.delete(listener),
  }
}

/** Where PDF.js looks for its other half when it has no thread for it. unpdf puts it there. */
declare const pdfjsWorker: { WorkerMessageHandler: { initializeFromPort(port: unknown): void } }

/** Opens a file for as long as `use` takes. */
export async function withPdf<Result>(
  bytes: Uint8Array,
  options: DocumentInitParameters,
  use: (pdf: Pdf) => Promise<Result>,
): Promise<Result> {
  const { getDocumentProxy, getResolvedPDFJS } = await import('unpdf')
  const { PDFWorker } = await getResolvedPDFJS()
  const port = directPort()
  pdfjsWorker.WorkerMessageHandler.initializeFromPort(port)
  const worker = PDFWorker.create({ port, verbosity: 0 })
  // Chinese, Japanese and Korean files often name a standard character map instead of carrying one.
  const cMapUrl = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`
  const all = { worker, verbosity: 0, cMapUrl, cMapPacked: true, ...options }
  const pdf = await getDocumentProxy(new Uint8Array(bytes), all).catch((error) => {
    if (!(error instanceof Error) || error.name !== 'PasswordException') throw error
    throw new UnreadableError('It is encrypted.', 'Save a copy without the password.')
  })
  try {
    return await use(pdf)
  } finally {
    await pdf.loadingTask.destroy()
  }
}
