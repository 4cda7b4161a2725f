import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect } from 'vitest'
import { localModels } from '../../providers/src/models/local.ts'

const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'scholar-swarm')
const notices = []
let opening: ReturnType<typeof localModels> | undefined

/** The real models of the `local` engine. The test is skipped unless they may be downloaded. */
export async function smallModels(context) {
  if (!process.env.SCHOLAR_SWARM_TEST_MODELS) context.skip('it downloads models: set SCHOLAR_SWARM_TEST_MODELS=1')
  opening ??= localModels({
    wanted: ['ranker', 'answerer', 'checker'],
    cacheFolder,
    onNotice: (notice) => notices.push(notice),
  })
  const models = await opening
  expect(notices).toEqual([])
  return models
}
