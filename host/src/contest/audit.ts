import type { Deployment, viemLedger } from '@scholar-swarm/contracts'
import { contestLedger } from '@scholar-swarm/contracts/contest'
import type { Bundle } from '@scholar-swarm/sdk'
import { type ContestAudit, contestDocument, contestResultSchema, verifyContest } from '@scholar-swarm/sdk/contest'

/** Gives one of the user's own chains. A bundle never gets to say where an audit connects. */
type ChainWhere = (
  isWanted: (deployment: Deployment) => boolean,
) => Promise<{ deployment: Deployment; ledger: ReturnType<typeof viemLedger> } | undefined>

export function documentIn(bundle: Bundle) {
  return contestDocument(contestResultSchema.parse(JSON.parse(new TextDecoder().decode(bundle.get('result.json')))))
}

export function auditContest(bundle: Bundle, chainWhere: ChainWhere, signal: AbortSignal): Promise<ContestAudit> {
  return verifyContest(bundle, async ({ chainId, contests }, contest, token) => {
    const chain = await chainWhere(
      (deployment) =>
        deployment.chainId === chainId && [deployment.contests, deployment.previous?.contests].includes(contests),
    )
    if (!chain) return undefined
    const { ledger, deployment } = chain
    const record = await contestLedger(ledger.account, deployment).record(contest, { signal })
    return { record, token: await ledger.token(token, { signal }) }
  })
}
