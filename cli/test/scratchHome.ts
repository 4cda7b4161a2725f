import { onTestFinished, vi } from 'vitest'
import { sandbox } from './cli.ts'

/** A sandbox whose home is also this process's, for one test. */
export function scratchHome(files = {}) {
  const box = sandbox(files)
  vi.stubEnv('SCHOLAR_SWARM_HOME', box.home)
  vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE', '')
  vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE_FILE', '')
  onTestFinished(() => {
    vi.unstubAllEnvs()
    box.dispose()
  })
  return box
}

export const addressOf = (digit) => `0x${`${digit}`.repeat(40)}`

export const someNetwork = {
  version: 1,
  name: 'team',
  rpcUrl: 'http://127.0.0.1:8545',
  bootstrap: ['/ip4/127.0.0.1/tcp/4001/p2p/12D3KooWNfYE7Jg5VdinXgYRnqxCw4CBaCxF114tPpcduAGstfzL'],
  deployment: {
    version: 1,
    chainId: 31337,
    factory: addressOf(1),
    router: addressOf(2),
    reputation: addressOf(3),
    token: addressOf(4),
    identityRegistry: addressOf(5),
    reputationRegistry: addressOf(6),
    asks: addressOf(7),
    contests: addressOf(8),
    firstBlock: 5,
  },
}
