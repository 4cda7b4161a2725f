import { styleText } from 'node:util'
import { plainLine } from '@scholar-swarm/sdk'
import { createLogUpdate } from 'log-update'
import { modelProgress } from '../modelProgress.ts'

const maxNotices = 20

/** Progress and warnings, on stderr. A terminal gets a live picture below them; anything else gets plain lines only. */
export type Screen = ReturnType<typeof openScreen>

export function openScreen(stream: NodeJS.WriteStream = process.stderr) {
  const live = stream.isTTY === true && process.env.TERM !== 'dumb'
  const update = live ? createLogUpdate(stream, { showCursor: true }) : undefined
  const noticed = new Set<string>()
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

  const paint = (style: Parameters<typeof styleText>[0], text: string) => styleText(style, text, { stream })
  const warn = (message: string) =>
    say(`${paint('yellow', 'Warning:')} ${message.split('\n').map(plainLine).join('\n  ')}`)

  return {
    live,
    columns: () => stream.columns || 80,
    paint,
    say,
    warn,
    draw,
    /** Leaves the picture standing, with whatever follows below it. */
    freeze(): void {
      update?.done()
      picture = ''
    },
    /** Warns once of something that is left out. */
    notice(subject: string, message: string): void {
      const line = plainLine(`${subject}: ${message}`)
      if (noticed.has(line)) return
      noticed.add(line)
      if (noticed.size <= maxNotices) warn(line)
      else if (noticed.size === maxNotices + 1) warn('More was left out. The report lists it.')
    },
    indexing({ done, total }: { done: number; total: number }): void {
      const line = `Indexing ${done} of ${total} files`
      if (done === total) draw([])
      if (done === total || Date.now() - indexedAtMs < (live ? 100 : 2000)) return
      indexedAtMs = Date.now()
      if (live) draw([line])
      else say(line)
    },
    downloading: modelProgress(),
  }
}
