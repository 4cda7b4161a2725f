import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import tiff from 'utif2'
import { expect, test } from 'vitest'
import { drawnPdf, picture, text } from '../../../test/drawnPdf.ts'
import { folderWith } from '../../../test/files.ts'
import { jpegOf, landscape, scanOf } from '../../../test/scans.ts'
import { extract } from '../extract.ts'

const lines = ['The harbour board paid 7,350 euros for', 'the repair of the northern pier in May.']
const sentence = lines.join(' ')
const typed = 'This page was typed.'
const scanned = (pages) => drawnPdf(pages, { jpeg: jpegOf(scanOf(lines)) })
const scan = [picture(50, 50, 380, 89)]

async function read(bytes, ocr = {}) {
  const steps = []
  const options = { cacheFolder: folderWith(), env: {}, onProgress: (doing) => steps.push(doing), ...ocr }
  const { documents, ...rest } = await extract(bytes, { name: 'file', ocr: options })
  return { passages: documents[0].passages, steps, ...rest }
}

function tiffOf(canvas) {
  const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
  return new Uint8Array(tiff.encodeImage(new Uint8Array(data.buffer), width, height))
}

test.each([
  ['askew, in a shadow', () => scanOf(lines, { degrees: 2, isShaded: true }).toBuffer('image/jpeg')],
  ['on its side', () => scanOf(lines, { degrees: 90 }).toBuffer('image/png')],
  ['light on dark', () => scanOf(lines, { paper: '#123', ink: 'white' }).toBuffer('image/webp')],
  ['in a TIFF file', () => tiffOf(scanOf(lines))],
])('reads a picture of a page that is %s', async (_, make) => {
  expect((await read(make())).passages).toEqual([{ text: sentence, page: 1, ocr: true }])
})

test('reads a scanned table into cells', async () => {
  const rows = [
    ['Variety', 'Trees', 'Crates'],
    ['Pippin', '410', '2,260'],
    ['Russet', '295', '1,870'],
    ['Bramble', '120', '640'],
  ]
  const [passage] = (await read(scanOf(rows).toBuffer('image/png'))).passages
  expect(passage.text).toContain('Variety: Russet; Trees: 295; Crates: 1,870.')
  expect(passage.ocr).toBe(true)
})

test('marks only the scanned pages of a PDF, shows progress, and recognises them once', async () => {
  const [file, cacheFolder] = [scanned([[text(typed, 50, 100)], scan]), folderWith()]
  const passages = [
    { text: typed, page: 1 },
    { text: sentence, page: 2, ocr: true },
  ]
  expect(await read(file, { cacheFolder })).toMatchObject({
    passages,
    steps: ['Reading by OCR: page 1 of 1'],
    unread: [],
  })
  const again = await read(file, { cacheFolder })
  expect([again.passages, again.steps]).toEqual([passages, []])
  expect(readdirSync(join(cacheFolder, 'ocr/pages-v2'))).toHaveLength(1)
})

test('marks the text that a scanner has laid over its picture', async () => {
  const { passages, steps } = await read(drawnPdf([[picture(), text(typed, 50, 100, { before: '3 Tr' })]]))
  expect([passages, steps]).toEqual([[{ text: typed, page: 1, ocr: true }], []])
})

test.each([
  ['a photograph', () => landscape()],
  ['a logo', () => scanOf(['Roth Mills'])],
])('starts no OCR for %s', async (_, make) => {
  const onProgress = () => expect.unreachable()
  await expect(read(make().toBuffer('image/png'), { onProgress })).rejects.toThrow('no page of writing')
})

test.each([
  [{ limits: { pages: 0, timeMs: 60_000 } }, 'at most 0 pages', undefined],
  [{ limits: { pages: 9, timeMs: 0 } }, 'stops after 0 minutes', true],
  [{ env: { SCHOLAR_SWARM_OCR_LANGUAGES: 'en,xx' } }, 'does not know "xx"', true],
  [{ env: { SCHOLAR_SWARM_OCR_LANGUAGES: 'de', HF_HUB_OFFLINE: '1' } }, 'could not be fetched', true],
])('with %j, names the scanned pages as unread and reads the rest', async (ocr, cause, isTransient) => {
  const { passages, unread } = await read(scanned([[text(typed, 50, 100)], scan]), ocr)
  expect(passages).toEqual([{ text: typed, page: 1 }])
  expect(unread).toEqual([{ part: '', reason: expect.stringMatching(`^Left out page 2.*${cause}`), isTransient }])
})

test('refuses a picture of too many pixels before it decodes it', async () => {
  const png = scanOf(lines).toBuffer('image/png')
  png.writeUInt32BE(2 ** 20, 16)
  await expect(read(png)).rejects.toThrow('limit of 110 million pixels')
})

test('does not recognise a page from the web', async () => {
  await expect(extract(scanned([scan]), { name: 'scan.pdf' })).rejects.toThrow('OCR reads only files')
})
