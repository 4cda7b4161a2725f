// Makers of pictures of pages.
import { createRequire } from 'node:module'
import { createCanvas, GlobalFonts } from '@napi-rs/canvas'

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve('pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf'),
  'Scanned',
)

/** A line is its text, or its cells. `degrees` turns the page, and `isShaded` lets a shadow fall over it. */
export function scanOf(lines, { degrees = 0, isShaded = false, paper = 'white', ink = 'black' } = {}) {
  const [width, height] = [760, 90 + lines.length * 44]
  const canvas = degrees === 90 ? createCanvas(height, width) : createCanvas(width, height)
  const context = canvas.getContext('2d')
  const light = context.createLinearGradient(0, 0, canvas.width, 0)
  light.addColorStop(0, paper)
  light.addColorStop(1, isShaded ? '#555' : paper)
  context.fillStyle = light
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.translate(canvas.width / 2, canvas.height / 2)
  context.rotate((degrees * Math.PI) / 180)
  context.translate(-width / 2, -height / 2)
  context.font = '28px Scanned'
  context.fillStyle = ink
  for (const [row, line] of lines.entries())
    for (const [column, cell] of [line].flat().entries()) context.fillText(cell, 40 + column * 260, 70 + row * 44)
  return canvas
}

/** Coloured blots, as leaves or pebbles are. */
export function landscape() {
  const canvas = createCanvas(600, 400)
  const context = canvas.getContext('2d')
  let seed = 1
  const random = (below) => {
    seed = (seed * 48271) % 2147483647
    return seed % below
  }
  for (let count = 0; count < 6000; count++) {
    context.fillStyle = `rgb(${random(256)} ${random(256)} ${random(256)})`
    context.fillRect(random(600), random(400), 3 + random(12), 3 + random(12))
  }
  return canvas
}

export const jpegOf = (canvas) => ({ bytes: canvas.toBuffer('image/jpeg'), width: canvas.width, height: canvas.height })
