// Flags that several commands share.
import { InvalidArgumentError, Option } from 'commander'

export const each = (value: string, earlier: string[] = []) => [...earlier, value]

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.')
  return Number(value)
}

export function dollars(value: string): number {
  if (!/^\d*\.?\d+$/.test(value)) throw new InvalidArgumentError('It must be an amount such as 0.50.')
  return Number(value)
}

export const json = () => new Option('--json', 'print JSON alone on stdout')
export const engine = () =>
  new Option('--engine <name>', 'the engine (default: the best that can be had)').choices(['llm', 'local', 'lexical'])
export const model = () =>
  new Option('--model <name>', 'the chat model, at the endpoint in OPENAI_BASE_URL or the configuration')
export const allowHost = () =>
  new Option('--allow-host <host>', 'let pages be fetched from this private host (repeatable)').argParser(each)
export const yes = () => new Option('--yes', 'agree to spend real money, on a chain that is not a test chain')
