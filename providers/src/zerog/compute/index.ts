export { zeroGCatalog } from './catalog.ts'
export { discoverDirect, discoverRouted } from './discover.ts'
export { zeroGChat } from './zeroGChat.ts'
