// Three hosts in Linux network namespaces. No link leads out of them, and the machine's own network is not touched.
//
//   laptop 10.77.1.2 ── 10.77.1.1 router (NAT) 10.77.2.2 ── 10.77.2.1 server (ports 4001 and 8545 open)
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const bin = fileURLToPath(new URL('../../bin/scholar-swarm.js', import.meta.url))
const hosts = ['laptop', 'router', 'server']

export const serverAddress = '10.77.2.1'

const natRules = `table ip home {
  chain outward { type nat hook postrouting priority srcnat; oifname "wan" masquerade; }
  chain inward { type filter hook forward priority filter; iifname "wan" ct state != { established, related } drop; }
}`
const serverRules = `table ip firewall {
  chain input {
    type filter hook input priority filter; policy drop;
    iifname "lo" accept; ct state { established, related } accept; tcp dport { 4001, 8545 } accept;
  }
}`
const cutRules = 'table ip cut { chain forward { type filter hook forward priority -10; policy drop; }; }'

/** Why the test bed cannot be built here, if it cannot. */
export function testBedObstacle() {
  if (process.platform !== 'linux' || process.getuid() !== 0) return 'the test bed needs root on Linux'
  const missing = ['ip', 'nft', 'tcpdump'].filter((tool) => spawnSync(tool, ['--version']).error)
  if (missing.length > 0) return `the test bed needs ${missing.join(', ')} (Debian: iproute2, nftables, tcpdump)`
  if (spawnSync('unshare', ['--net', 'true']).status !== 0) return 'this machine does not allow network namespaces'
}

export function testBed() {
  const prefix = `swarm-${randomBytes(4).toString('hex')}`
  const folder = mkdtempSync(join(tmpdir(), 'scholar-swarm-bed-'))
  const made = []
  const running = []
  const namespaceOf = (host) => `${prefix}-${host}`
  const inside = (host, command) => ['netns', 'exec', namespaceOf(host), ...command]
  const run = (host, command, input) => execFileSync('ip', inside(host, command), { input, encoding: 'utf8' })
  const ip = (host, ...lines) => run(host, ['ip', '-batch', '-'], lines.join('\n'))
  const nft = (host, rules) => run(host, ['nft', '-f', '-'], rules)

  /** `said(pattern)` resolves to the match once the output has it, and rejects if the process ends first. */
  function start(host, command, env = {}) {
    // A group of its own, so that whatever it starts can be stopped with it.
    const child = spawn('ip', inside(host, command), {
      cwd: folder,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { PATH: process.env.PATH, HOME: folder, SCHOLAR_SWARM_HOME: join(folder, host), ...env },
    })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (chunk) => {
        output[name] += chunk
        child.emit('output')
      })
    }
    const done = once(child, 'close').then(([code]) => ({ code, ...output }))
    async function said(pattern) {
      for (let ended = false; ; ended = await Promise.race([once(child, 'output').then(() => false), done])) {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr)
        if (match) return match
        if (ended) throw new Error(`${command.join(' ')} ended without saying ${pattern}:\n${output.stderr}`)
      }
    }
    const started = { child, done, said, output, label: `${host}: ${command.slice(2, 5).join(' ')}` }
    running.push(started)
    return started
  }

  return {
    folder,
    start,
    cli: (host, args, env) => start(host, [process.execPath, bin, ...args], env),
    /** What every process has said, for a test that failed. */
    logs: () => running.map(({ label, output }) => `--- ${label}\n${output.stderr}`).join('\n'),

    build() {
      for (const host of hosts) {
        execFileSync('ip', ['netns', 'add', namespaceOf(host)])
        made.push(host)
        ip(host, 'link set lo up')
      }
      ip(
        'router',
        `link add lan type veth peer name eth0 netns ${namespaceOf('laptop')}`,
        `link add wan type veth peer name eth0 netns ${namespaceOf('server')}`,
        'address add 10.77.1.1/24 dev lan',
        'address add 10.77.2.2/24 dev wan',
        'link set lan up',
        'link set wan up',
      )
      ip('laptop', 'address add 10.77.1.2/24 dev eth0', 'link set eth0 up', 'route add default via 10.77.1.1')
      ip('server', `address add ${serverAddress}/24 dev eth0`, 'link set eth0 up')
      run('router', ['sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward'])
      nft('router', natRules)
      nft('server', serverRules)
    },

    /** The router drops every packet, and tells nobody. */
    partition: () => nft('router', cutRules),

    /** The line comes back with a new public address, as a home connection does, so no old connection survives. */
    heal() {
      ip('router', 'address del 10.77.2.2/24 dev wan', 'address add 10.77.2.3/24 dev wan')
      nft('router', 'delete table ip cut')
    },

    async dispose() {
      for (const { child } of running) {
        if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL')
      }
      await Promise.all(running.map(({ done }) => done))
      for (const host of made) execFileSync('ip', ['netns', 'delete', namespaceOf(host)])
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 })
    },
  }
}
