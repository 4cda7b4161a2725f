import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { Env } from './env.ts'

const timeoutMs = 10 * 60 * 1000

/** Installs what a folder's `package.json` lists, with the user's own npm and registry, and no scripts. `ci` keeps to its lockfile. */
export async function npm(verb: 'install' | 'ci', folder: string, { env, signal }: { env: Env; signal?: AbortSignal }) {
  const line = `${verb} --prefix . --ignore-scripts --no-audit --no-fund --fetch-retries=0 --fetch-timeout=20000`
  // On Windows npm is a batch file, which only the shell can start.
  const [command, args] = process.platform === 'win32' ? ['cmd', ['/c', `npm ${line}`]] : ['npm', line.split(' ')]
  await promisify(execFile)(command, args, { cwd: folder, env, signal, timeout: timeoutMs })
}
