import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'

/** Typst, the typesetter, as WebAssembly. It reaches no file and no network. */
export async function openTypst() {
  const typst = await import('@myriaddreamin/typst-ts-web-compiler')
  const path = createRequire(import.meta.url).resolve('@myriaddreamin/typst-ts-web-compiler/wasm')
  typst.initSync({ module: await readFile(path) })
  return typst
}
