import type { Canvas, Image } from '@napi-rs/canvas'

/** One byte to a pixel, from 0 for black. */
export type Grey = { width: number; height: number; pixels: Uint8Array }

export type Picture = Canvas | Image

/** A picture on white paper, scaled, and turned clockwise by some quarters. */
export async function greyOf(picture: Picture, scale: number, quarters = 0): Promise<Grey> {
  const { createCanvas } = await import('@napi-rs/canvas')
  const [across, down] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)]
  const [width, height] = quarters % 2 ? [down, across] : [across, down]
  const context = createCanvas(width, height).getContext('2d')
  context.fillStyle = 'white'
  context.fillRect(0, 0, width, height)
  context.translate(width / 2, height / 2)
  context.rotate((quarters * Math.PI) / 2)
  context.imageSmoothingQuality = scale > 1 ? 'high' : 'medium'
  context.drawImage(picture, -across / 2, -down / 2, across, down)
  const { data } = context.getImageData(0, 0, width, height)
  const pixels = new Uint8Array(width * height)
  for (let at = 0, from = 0; at < pixels.length; at++, from += 4)
    pixels[at] = ((data[from] ?? 0) * 77 + (data[from + 1] ?? 0) * 150 + (data[from + 2] ?? 0) * 29) >> 8
  return { width, height, pixels }
}

/** The brightness of the paper in each square of a grid: that of its lighter pixels. */
function paperOf({ width, height, pixels }: Grey, side: number): Grey {
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)]
  const counts = new Uint32Array(256)
  const paper = new Uint8Array(columns * rows).map((_, square) => {
    const [left, top] = [(square % columns) * side, Math.floor(square / columns) * side]
    let total = 0
    counts.fill(0)
    for (let y = top; y < Math.min(top + side, height); y += 2) {
      for (let x = left; x < Math.min(left + side, width); x += 2, total++) {
        const value = pixels[y * width + x] ?? 0
        counts[value] = (counts[value] ?? 0) + 1
      }
    }
    let level = 255
    for (let lighter = counts[level] ?? 0; lighter < total / 5 && level > 0; ) lighter += counts[--level] ?? 0
    return Math.max(level, 40)
  })
  return { width: columns, height: rows, pixels: paper }
}

/** Makes the paper white all over, whatever shadow lies on it. `side` is a few letters' height, in pixels. */
export function evenlyLit(grey: Grey, side: number, isInverted: boolean): Grey {
  const { width, height } = grey
  const pixels = isInverted ? grey.pixels.map((value) => 255 - value) : grey.pixels.slice()
  const paper = paperOf({ width, height, pixels }, side)
  const row = new Float32Array(paper.width + 1)
  for (let y = 0; y < height; y++) {
    const down = Math.max(0, Math.min(paper.height - 1, y / side - 0.5))
    const [upper, lower, share] = [Math.floor(down) * paper.width, Math.ceil(down) * paper.width, down % 1]
    for (let at = 0; at < paper.width; at++)
      row[at] = 255 / ((paper.pixels[upper + at] ?? 255) * (1 - share) + (paper.pixels[lower + at] ?? 255) * share)
    for (let x = 0; x < width; x++) {
      const across = Math.max(0, Math.min(paper.width - 1, x / side - 0.5))
      const at = Math.floor(across)
      const gain = (row[at] ?? 1) * (1 - across + at) + (row[at + 1] ?? 1) * (across - at)
      pixels[y * width + x] = Math.min(255, (pixels[y * width + x] ?? 0) * gain)
    }
  }
  return { width, height, pixels }
}
