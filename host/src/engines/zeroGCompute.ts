import { discoverDirect, discoverRouted, zeroGCatalog, zeroGChat } from '@scholar-swarm/providers/zerog-compute'
import { type ChatModel, InputError, type ServiceCatalog, SwarmError } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { presetNamed } from '../chain/presets.ts'
import type { ModelSettings } from '../config/models.ts'
import type { ComputeSettings } from '../config/services.ts'
import { type ChatPlan, type Env, keyIn } from './endpoint.ts'

const defaultKeyVariable = 'ZERO_G_API_KEY'

const documented: Record<number, { contract: Address; router?: string }> = {
  16602: { contract: '0xa79f4c8311ff93c06b8cfb403690cc987c93f91e' },
  16661: { contract: '0x47340d900bdfec2bd393c626e12ea0656f938d84', router: 'https://router-api.0g.ai/v1' },
}

function locationOf({ chain, rpcUrl, contract }: ComputeSettings) {
  const preset = chain === undefined ? undefined : presetNamed(chain)
  const known = preset && documented[preset.chainId]
  const location = { rpcUrl: rpcUrl ?? preset?.rpcUrl, contract: contract ?? known?.contract, router: known?.router }
  if (location.rpcUrl && location.contract) return { ...location, rpcUrl: location.rpcUrl, contract: location.contract }
  throw new InputError("[models.zeroG] does not say where 0G Compute's catalog is.", {
    fix: 'Set chain = "0g-testnet" or "0g-mainnet" there, or both rpcUrl and contract.',
  })
}

/** The catalog that signers are checked against: the configured one, or that of the network's own chain. */
export function openCatalog(
  settings: ComputeSettings | undefined,
  network?: { rpcUrl: string; deployment: { chainId: number } },
): ServiceCatalog | undefined {
  if (settings) return zeroGCatalog(locationOf(settings))
  const known = network && documented[network.deployment.chainId]
  return known && zeroGCatalog({ rpcUrl: network.rpcUrl, contract: known.contract })
}

export async function planCompute(
  {
    model,
    endpoint,
    prices,
    contextTokens,
    reasoningEffort,
    callsAtOnce,
    keyVariable = defaultKeyVariable,
  }: ModelSettings,
  settings: ComputeSettings,
  env: Env,
  signal: AbortSignal,
): Promise<ChatPlan> {
  const { via = 'direct', enclaveOnly } = settings
  const { router, ...location } = locationOf(settings)
  const apiKey = keyIn(env, keyVariable)
  if (!apiKey)
    throw new InputError(`0G Compute needs a key, and ${keyVariable} is not set.`, { fix: `Set ${keyVariable}.` })

  async function discover() {
    if (via === 'direct')
      return discoverDirect({ catalog: zeroGCatalog(location), apiKey: apiKey ?? '', model }, signal)
    const baseUrl = endpoint ?? router
    if (baseUrl) return discoverRouted({ baseUrl, model }, signal)
    throw new InputError('No router is documented for that chain.', {
      fix: 'Give its address as endpoint under [models].',
    })
  }
  const { attests, ...found } = await discover().catch((error) => {
    throw error instanceof SwarmError ? new InputError(error.message, { fix: error.fix, cause: error }) : error
  })
  if (via === 'direct' && enclaveOnly && attests !== 'enclave') {
    throw new InputError(`${found.model} does not run in an enclave, and enclaveOnly is set.`, {
      fix: 'Make a key for another provider.',
    })
  }
  const zeroG = { ...location, via, attests, enclaveOnly }
  return {
    ...found,
    contextTokens: contextTokens ?? found.contextTokens,
    keyVariable,
    prices,
    reasoningEffort,
    callsAtOnce,
    zeroG,
  }
}

export function openCompute({ zeroG, ...plan }: ChatPlan & Required<Pick<ChatPlan, 'zeroG'>>, env: Env): ChatModel {
  return zeroGChat({ ...plan, ...zeroG, apiKey: keyIn(env, plan.keyVariable) ?? '', catalog: zeroGCatalog(zeroG) })
}
