import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ollamaServer, thinks } from '../../providers/test/ollamaServer.ts'
import { sandbox } from './cli.ts'
import { energy, question } from './energy.ts'

/** Researches with a thinking model in Ollama that has nothing useful to say, and with no local models. */
async function research(flags, files = {}) {
  const box = sandbox({ ...energy, ...files })
  onTestFinished(box.dispose)
  const reply = thinks('Sure, I can help with that!', { thought: 2000, window: 4096 })
  const ollama = await ollamaServer({ 'qwen3:8b': undefined }, { reply })
  const env = { OLLAMA_HOST: ollama.host, HF_HUB_OFFLINE: '1', XDG_CACHE_HOME: join(box.home, 'cache') }
  const args = ['research', question, '--docs', 'docs', '--model', 'qwen3:8b', '--json', '--out', 'out', ...flags]
  const { code, stdout, stderr } = await box.start(args, { env }).done
  expect(code, stderr).toBe(0)
  return { box, ollama, stderr, result: JSON.parse(stdout) }
}

test('a model that is of no use is counted, and said to be done without', async () => {
  const { box, ollama, stderr, result } = await research([])
  expect(stderr).toMatch(/Chat models so far: \d+ calls?, [\d,]+ tokens/)
  for (const text of [stderr, result.report.markdown])
    expect(text).toMatch(/research.* went without it, because its replies could not be used/)
  expect(result.usage.calls).toBe(ollama.chats.length)
  expect((await box.start(['verify', 'out']).done).code).toBe(0)
}, 240_000)

test('a cap overrides that of the configuration and stops the calls, and the report is still written', async () => {
  const { ollama, result } = await research(['--max-tokens', '10'], {
    'home/config.toml': '[models]\nmaxTokens = 900000\n',
  })
  expect(ollama.chats).toEqual([])
  expect(result.report.sentences).not.toEqual([])
  expect(result.report.markdown).toContain('the cap on its tokens or cost left no room')
}, 240_000)
