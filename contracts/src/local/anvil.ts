import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'

export type Anvil = { url: string; exited: Promise<void>; stop(): Promise<void> }

/**
 * Anvil runs on when its parent is killed. This shell starts it, reports its id, and kills it when the parent's end of
 * stdin closes, which the kernel does however the parent dies. Windows ends a process's children by itself.
 */
const watchdog = '"$@" & trap "" PIPE; echo "pid $!"; exec >&- 2>&-; read _; kill -9 $!; wait'

const startTimeoutMs = 60_000

/** The native binary. Its npm wrapper would add a Node process, which could not pass on a SIGKILL. */
function binaryPath(): string {
  const wrapper = createRequire(import.meta.url).resolve('@foundry-rs/anvil/package.json')
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  const file = process.platform === 'win32' ? 'anvil.exe' : 'anvil'
  return createRequire(wrapper).resolve(`@foundry-rs/anvil-${platform}/bin/${file}`)
}

/** Starts anvil on a free loopback port, with no funded accounts. It cannot outlive this process. */
export async function startAnvil(options: readonly string[]): Promise<Anvil> {
  const args = [
    '--host',
    '127.0.0.1',
    '--port',
    '0',
    '--accounts',
    '0',
    '--hardfork',
    'cancun',
    '--no-cors',
    ...options,
  ]
  const windows = process.platform === 'win32'
  const child = windows
    ? spawn(binaryPath(), args, { windowsHide: true })
    : spawn('/bin/sh', ['-c', watchdog, 'sh', binaryPath(), ...args])
  const exited = new Promise<void>((resolve) => child.on('close', () => resolve()))
  async function stop() {
    if (windows) child.kill()
    child.stdin.destroy()
    await exited
  }

  let output = ''
  let listening = false
  // Only anvil holds this pipe, so it closes exactly when anvil has gone.
  child.stdout.on('close', stop)
  child.on('exit', (_, signal) => {
    const pid = /^pid (\d+)$/m.exec(output)?.[1]
    if (!signal || !pid) return
    try {
      process.kill(Number(pid), 'SIGKILL')
    } catch {
      // The signal that ended the watchdog ended anvil too.
    }
  })

  const timer = setTimeout(stop, startTimeoutMs)
  const url = await new Promise<string>((resolve, reject) => {
    // Anvil logs every call, so its output is still read once it listens, and dropped.
    function read(chunk: Buffer) {
      if (listening) return
      output += chunk
      const address = /Listening on (\S+)\s/.exec(output)?.[1]
      listening = address !== undefined
      if (address) resolve(`http://${address}`)
    }
    child.stdout.on('data', read)
    child.stderr.on('data', read)
    child.on('error', reject)
    exited.then(() => reject(new Error(`anvil stopped before it listened: ${output.slice(-500).trim()}`)))
  }).finally(() => clearTimeout(timer))
  return { url, exited, stop }
}
