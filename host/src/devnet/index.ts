export { faucetTokens } from './chain.ts'
export { type DevnetFlags, hostDevnet } from './devnet.ts'
