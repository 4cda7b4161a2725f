export { formatCoin } from './funds.ts'
export { configuredNetwork } from './membership.ts'
export { invitationTo, writeNetworkFile } from './networkFile.ts'
