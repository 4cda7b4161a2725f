export { type Consent, requireConsent } from './chain/consent.ts'
export { isPlayChain } from './chain/presets.ts'
export { type Config, configPath, loadConfig } from './config/config.ts'
export { engineSchema } from './config/models.ts'
export type { Pins } from './config/network.ts'
export { archivedBounty, archivedResult, archiveFolder } from './home/archive.ts'
export { checkOutFolder, readBundle, writeBundle } from './home/bundleFolder.ts'
export { createOnce, replaceFile, tryLock } from './home/files.ts'
export { homeFolder } from './home/folders.ts'
export { keystorePath, passphrasePath } from './keys/keystore.ts'
export { distrust, trust, trustedAgents } from './network/trust.ts'
export { modelProgress } from './screen/modelProgress.ts'
export {
  absenceNews,
  clip,
  describeAnswer,
  describeUsage,
  describeWait,
  stateOf,
  stopNews,
  type TaskState,
} from './screen/narration.ts'
export { type Indexing, indexingLine, plainScreen, type Screen } from './screen/screen.ts'
export { isUrl, parseAllowHosts, parseLink } from './sources/hosts.ts'
export { listenOn } from './system/httpServer.ts'
export { untilAborted } from './system/untilAborted.ts'
export { jsonRows } from './text/jsonRows.ts'
export { formatMoney, formatTokens, parseAddress, parseSeconds, parseTokens, shortId } from './text/values.ts'
