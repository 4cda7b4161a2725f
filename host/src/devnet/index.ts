export { faucetTokens, hostChain } from './chain.ts'
export { gateway } from './gateway.ts'
