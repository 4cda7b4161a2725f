export { listModels } from './chat/listModels.ts'
export { openAiChat } from './chat/openAi.ts'
export { defaultModels, localModels, type ModelKind } from './local.ts'
export { isHubName, type ModelProgress } from './prepare.ts'
