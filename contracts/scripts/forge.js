// Runs forge's native binary, because its npm wrapper exits with 0 when tests fail.
// Usage: node contracts/scripts/forge.js ARGS...
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

const wrapper = createRequire(import.meta.url).resolve('@foundry-rs/forge/package.json')
const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
const binary = createRequire(wrapper).resolve(`@foundry-rs/forge-${platform}/bin/forge`)

const cwd = fileURLToPath(new URL('..', import.meta.url))
process.exit(spawnSync(binary, process.argv.slice(2), { cwd, stdio: 'inherit' }).status ?? 1)
