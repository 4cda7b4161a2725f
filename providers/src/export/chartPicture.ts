import { chartColours, chartFontSize, type Drawing } from '@scholar-swarm/sdk/report'
import type { Installation } from '../downloads/packages.ts'
import { fontsFor } from './fonts.ts'

/** Pixels to each unit of the drawing, which is sharp in print. */
const density = 4

/** A chart as a PNG, which every word processor shows alike. */
export async function pictureOf({ width, height, shapes }: Drawing, language: string, installation: Installation) {
  const words = shapes.map((shape) => (shape.type === 'text' ? shape.text : '')).join(' ')
  const fonts = await fontsFor(words, language, installation)
  const { createCanvas, GlobalFonts } = await import('@napi-rs/canvas')
  // Under a name that no font of the system has.
  const nameOf = (family: string) => `Chart ${family}`
  for (const { family, faces } of fonts)
    if (faces[0] && !GlobalFonts.has(nameOf(family))) GlobalFonts.register(faces[0], nameOf(family))
  const canvas = createCanvas(width * density, height * density)
  const pen = canvas.getContext('2d')
  pen.scale(density, density)
  pen.fillStyle = 'white'
  pen.fillRect(0, 0, width, height)
  pen.font = `${chartFontSize}px ${fonts.map(({ family }) => `"${nameOf(family)}"`).join(', ')}`
  for (const shape of shapes) {
    pen.fillStyle = chartColours[shape.type !== 'bar' ? 'ink' : shape.isNegative ? 'negative' : 'bar']
    if (shape.type === 'text') {
      pen.textAlign = shape.anchor === 'middle' ? 'center' : 'left'
      pen.fillText(shape.text, shape.x, shape.y)
    } else pen.fillRect(shape.x, shape.y, shape.width, shape.height)
  }
  return canvas.encode('png')
}
