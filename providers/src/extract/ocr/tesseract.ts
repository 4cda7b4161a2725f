import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import { gunzipSync } from 'node:zlib'
import type { Grey } from './grey.ts'

/** The paths of Tesseract's WebAssembly build, and of its data for each language. */
export type Engine = { core: string; data: string[] }

type Bounds = { x0: number; y0: number; x1: number; y1: number }
/** `confidence` is from 0 to 100. */
export type Word = { text: string; confidence: number; bbox: Bounds }
export type TextLine = { words: Word[]; baseline: Bounds; rowAttributes: { rowHeight: number } }

type Api = {
  Init(folder: null, languages: string, mode: number): number
  SetVariable(name: string, value: string): void
  SetImageFile(orientation: number, radians: number): number
  FindLines(): void
  GetGradient(): number
  Recognize(monitor: null): number
  GetJSONText(): string
}
type Module = { FS: { writeFile(path: string, bytes: Uint8Array): void }; TessBaseAPI: new () => Api }

const neuralOnly = 1
/** Tesseract's modes of finding text: in columns and blocks, or as rows that run across the page. */
const modes = { blocks: '3', rows: '6' }
/** In radians. */
const leastSkew = 0.003

let started: { key: string; files: Module['FS']; api: Api } | undefined

async function start({ core, data }: Engine) {
  const silent = { print() {}, printErr() {} }
  const module: Module = await createRequire(import.meta.url)(core)(silent)
  for (const path of data) module.FS.writeFile(basename(path, '.gz'), gunzipSync(readFileSync(path)))
  const api = new module.TessBaseAPI()
  const languages = data.map((path) => basename(path, '.traineddata.gz')).join('+')
  if (api.Init(null, languages, neuralOnly) !== 0) throw new Error(`OCR could not load its data for ${languages}`)
  api.SetVariable('user_defined_dpi', '300')
  return { key: data.join(), files: module.FS, api }
}

/** Straightens a page by turning it `skew` radians clockwise. `read` gives the lines of each block on it. */
export async function recogniser(grey: Grey, engine: Engine) {
  if (started?.key !== engine.data.join()) started = await start(engine)
  const { files, api } = started
  files.writeFile('/input', Buffer.concat([Buffer.from(`P5 ${grey.width} ${grey.height} 255\n`), grey.pixels]))
  api.SetVariable('tessedit_pageseg_mode', modes.blocks)
  if (api.SetImageFile(1, 0) !== 0) throw new Error('OCR could not take the picture')
  api.FindLines()
  const gradient = api.GetGradient()
  const skew = Math.abs(gradient) < leastSkew ? 0 : gradient
  function read(mode: keyof typeof modes): TextLine[][] {
    api.SetVariable('tessedit_pageseg_mode', modes[mode])
    api.SetImageFile(1, skew)
    api.Recognize(null)
    const { blocks = [] }: { blocks?: { paragraphs?: { lines: TextLine[] }[] }[] } = JSON.parse(api.GetJSONText())
    return blocks.map(({ paragraphs = [] }) => paragraphs.flatMap(({ lines }) => lines))
  }
  return { read, skew }
}
