import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { resultSchema } from '@scholar-swarm/sdk'
import { bin, runCli } from '../cli.ts'
import { far, near, slowLine } from './slowLine.ts'

/** A devnet and its nodes as real processes. Every connection between them, and to the chain, crosses a slow line. */
export async function slowDevnet(stack: AsyncDisposableStack, home: string) {
  const line = slowLine(stack)

  /** Resolves to the process's id and its first line, which says that it is ready. */
  async function serve(args: string[]) {
    const child = spawn(process.execPath, [bin, ...args], { env: { ...process.env, SCHOLAR_SWARM_HOME: home } })
    const closed = once(child, 'close')
    stack.defer(async () => {
      child.kill('SIGTERM')
      await closed
    })
    let said = ''
    child.stderr.on('data', (chunk) => {
      said = `${said}${chunk}`.slice(-2000)
    })
    for await (const ready of createInterface({ input: child.stdout })) return { pid: child.pid, ready }
    throw new Error(`scholar-swarm ${args.join(' ')} ended before it was ready:\n${said}`)
  }

  const ports = ['--port', `${await line.openPort()}`, '--mesh-port', `${await line.openPort()}`]
  const { ready: invitation } = await serve(['devnet', '--host', far, '--listen', near, ...ports])
  await runCli(['init', '--join', invitation], { home })
  // The poster opens no port, since nothing would delay what came in through one.
  appendFileSync(join(home, 'config.toml'), '\n[mesh]\nlisten = []\n')

  return {
    line,
    async node(role: string, ...flags: string[]) {
      const port = await line.openPort()
      const reach = ['--listen', `/ip4/${near}/tcp/${port}`, '--announce', `/ip4/${far}/tcp/${port}`]
      return serve(['node', '--role', role, '--engine', 'lexical', '--metrics', 'off', ...reach, ...flags])
    },

    /** `workMs` runs from the escrow to the poster's exit, and `wholeMs` from the poster's start. */
    async research(question: string) {
      const startMs = performance.now()
      let postedMs = startMs
      const bids: number[] = []
      const onStderr = (said: string) => {
        if (said.startsWith('Posted bounty')) postedMs = performance.now()
        if (/^Task \d+: awarded/.test(said)) bids.push(said.slice(said.indexOf('(bids:')).split(',').length)
      }
      const [json = ''] = await runCli(['research', question, '--json'], { home, onStderr })
      const endMs = performance.now()
      const { status } = resultSchema.parse(JSON.parse(json))
      if (status !== 'answered') throw new Error(`The bounty ended as ${status}.`)
      return { wholeMs: endMs - startMs, workMs: endMs - postedMs, bids }
    },
  }
}
