export { accountsOn, ensureGasMoney, formatCoin, fundingAdvice, gasFor } from './funds.ts'
export { configuredNetwork, type Membership, openMembership } from './membership.ts'
export {
  checkNetwork,
  invitationTo,
  type NetworkFile,
  readInvitationOrFile,
  readNetworkFile,
  writeNetworkFile,
} from './networkFile.ts'
export { type RateLimitFlags, rateLimitsOf, requireRateLimits } from './rateLimits.ts'
export { defaultMeshPort, isLoopbackHost, parseHost, portOf, routeTo } from './routes.ts'
