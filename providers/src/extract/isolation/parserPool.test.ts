import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ParserPool } from './parserPool.ts'

const small = { type: 'markdown', text: 'Fine.' }
/** An HTML parser takes quadratic time over deep nesting: this is many minutes of it. */
const endless = { type: 'html', text: '<div>'.repeat(1_000_000) }

test('stops a parser that hangs', async () => {
  await expect(new ParserPool({ timeoutMs: 1000, memoryMiB: 1024 }).parse(endless)).rejects.toThrow('stopped after 1 s')
})

test('stops a parser that balloons, and goes on with the next file', async () => {
  const pool = new ParserPool({ timeoutMs: 100_000, memoryMiB: 300 })
  await expect(pool.parse({ type: 'html', text: '<p>a'.repeat(5_000_000) })).rejects.toThrow('memory limit of 300 MiB')
  expect((await pool.parse(small)).blocks).toEqual([{ text: 'Fine.' }])
})

test('stops a parser when the caller gives up', async () => {
  const pool = new ParserPool({ timeoutMs: 100_000, memoryMiB: 1024 })
  await expect(pool.parse(endless, AbortSignal.timeout(100))).rejects.toMatchObject({ name: 'TimeoutError' })
})

test('a parser that is stuck dies with its parent', async (context) => {
  if (process.platform === 'win32') context.skip('lists processes with ps')
  const script = `
    const { ParserPool } = await import(${JSON.stringify(new URL('./parserPool.ts', import.meta.url))})
    const pool = new ParserPool({ timeoutMs: 100_000, memoryMiB: 1024 })
    await pool.parse({ type: 'html', text: 'Warm.' })
    pool.parse({ type: 'html', text: '<div>'.repeat(1_000_000) })
    setTimeout(() => console.log('busy'), 500)`
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script])
  onTestFinished(() => parent.kill('SIGKILL'))
  await once(parent.stdout, 'data')
  const parsers = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'args=']).toString().includes(`parser.process.ts ${parent.pid} `)
  expect(parsers()).toBe(true)
  parent.kill('SIGKILL')
  await vi.waitFor(() => expect(parsers()).toBe(false), { timeout: 20_000, interval: 100 })
})
