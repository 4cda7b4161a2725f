export { libp2pMesh } from './libp2pMesh.ts'
export { mcpChannel } from './mcpChannel.ts'
export { peerIdOf } from './peerId.ts'
export { formatPeer, parsePeer } from './routes.ts'
