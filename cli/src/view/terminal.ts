import { styleText } from 'node:util'
import { type Indexing, indexingLine, plainScreen } from '@scholar-swarm/host'
import { createLogUpdate } from 'log-update'

const redrawMs = 100

/** A `Screen` on stderr. A terminal gets a live picture below its lines; anything else gets plain lines only. */
export type Terminal = ReturnType<typeof openTerminal>

export function openTerminal(stream: NodeJS.WriteStream = process.stderr) {
  const live = stream.isTTY === true && process.env.TERM !== 'dumb'
  const update = live ? createLogUpdate(stream, { showCursor: true }) : undefined
  let picture = ''
  let indexedAtMs = Date.now()

  function say(text: string): void {
    update?.clear()
    stream.write(`${text}\n`)
    if (picture) update?.(picture)
  }

  function draw(lines: readonly string[]): void {
    picture = lines.join('\n')
    if (picture) update?.(picture)
    else update?.clear()
  }

  function drawIndexing(progress: Indexing): void {
    const { done, total, doing } = progress
    if (done === total) draw([])
    if (done === total || (!doing && Date.now() - indexedAtMs < redrawMs)) return
    indexedAtMs = Date.now()
    draw([indexingLine(progress)])
  }

  const paint = (style: Parameters<typeof styleText>[0], text: string) => styleText(style, text, { stream })
  const lines = plainScreen({ say, warningLabel: paint('yellow', 'Warning:') })

  return {
    ...lines,
    indexing: live ? drawIndexing : lines.indexing,
    live,
    columns: () => stream.columns || 80,
    paint,
    draw,
    /** Leaves the picture standing, with whatever follows below it. */
    freeze(): void {
      update?.done()
      picture = ''
    },
  }
}
