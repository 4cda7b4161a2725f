import { type Log, plainLine, SwarmError } from '@scholar-swarm/sdk'

type Options = {
  node: string
  level: string
  /** Adds the stack of whatever a role throws, for its author. */
  stacks: boolean
  stream?: { write(text: string): unknown; isTTY?: boolean }
  env?: NodeJS.ProcessEnv
}

/** One JSON line, as a person at a terminal would want it. */
function readable(line: string): string {
  const { time, level, msg, node: _, stack, ...fields }: Record<string, unknown> = JSON.parse(line)
  // `money` says in whole tokens what these say in the token's smallest unit.
  const repeated = 'money' in fields ? ['price', 'amount'] : []
  const facts = Object.entries(fields)
    .filter(([name, value]) => value !== null && !repeated.includes(name))
    .map(([name, value]) => `${name}=${plainLine(String(name === 'bounty' ? `${value}`.slice(0, 10) : value))}`)
  const head = `${`${time}`.slice(11, 19)} ${level === 'info' ? '' : 'Warning: '}${msg}`
  return `${[head, ...facts].join('  ')}\n${stack ? `${`${stack}`.split('\n').map(plainLine).join('\n    ')}\n` : ''}`
}

/** JSON lines on stderr. An error never reaches it whole, since its fields may hold a request, a key or a source. */
export async function openLog({ node, level, stacks, stream = process.stderr, env = process.env }: Options) {
  const { pino } = await import('pino')
  // A service may quote the key that it refuses.
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    /KEY$|TOKEN$|SECRET|PASSPHRASE$|PASSWORD/.test(name) && value.length >= 8
      ? [JSON.stringify(value).slice(1, -1)]
      : [],
  )
  const write = (line: string) => {
    const clean = secrets.reduce((text, secret) => text.replaceAll(secret, '[secret]'), line)
    stream.write(stream.isTTY ? readable(clean) : clean)
  }
  const logger = pino(
    {
      level,
      base: { node },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write },
  )
  let warnings = 0
  const log: Log = {
    info: (fields, message) => logger.info(fields, message),
    warn({ err, ...fields }, message) {
      warnings++
      const fix = err instanceof SwarmError ? err.fix : fields.fix
      logger.warn({ ...fields, fix, stack: stacks && err instanceof Error ? err.stack : undefined }, message)
    },
  }
  return { log, warnings: () => warnings }
}
