export type { GatewayFlags } from './callers/gateway.ts'
export { type HttpFlags, serveHttp } from './serveHttp.ts'
export { serveMcp } from './serveMcp.ts'
