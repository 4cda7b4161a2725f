// How each role's node keeps to terms that require attested inference.

import type { Hex } from 'viem'
import { SwarmError } from '../errors.ts'
import type { Models } from '../ports/models.ts'
import {
  type Attestation,
  type Attested,
  attestationChecker,
  attestationProblem,
  type ServiceCatalog,
} from '../protocol/attestation.ts'
import type { Docket } from '../protocol/docket.ts'
import { repliesIn } from '../protocol/replies.ts'

class UnattestedError extends SwarmError {
  override readonly name = 'Models.UnattestedError'
}

const requiredBy = (docket: Docket): Attested | undefined => docket.posting.body.hiring.attested

/** Why a worker should not bid. */
export function cannotAttest(docket: Docket, { chat }: Models): string | undefined {
  const required = requiredBy(docket)
  if (!required || chat?.attests === required || chat?.attests === 'enclave') return undefined
  return 'The terms require attested inference, which its model does not give.'
}

/** Why a critic should recuse itself. */
export function cannotCheck(docket: Docket, catalog: ServiceCatalog | undefined): string | undefined {
  return requiredBy(docket) && !catalog
    ? "It cannot read 0G Compute's catalog, to check attested inference."
    : undefined
}

async function problemWith(
  docket: Docket,
  replies: () => readonly Attestation[],
  catalog: ServiceCatalog | undefined,
  signal: AbortSignal,
): Promise<string | undefined> {
  const required = requiredBy(docket)
  return (
    required &&
    attestationProblem(await Promise.all(replies().map(attestationChecker(catalog, 'now', signal))), required)
  )
}

/** A worker gives its task back rather than be marked for its provider's fault. */
export async function requireAttested(docket: Docket, replies: Attestation[], signal: AbortSignal): Promise<void> {
  const problem = await problemWith(docket, () => replies, undefined, signal)
  if (problem) throw new UnattestedError(problem, { fix: 'Check the 0G Compute provider under [models].' })
}

/** Why a critic refuses some work. It throws if the chain cannot be asked, and so casts no ballot. */
export function refusalOf(docket: Docket, work: Hex, catalog: ServiceCatalog | undefined, signal: AbortSignal) {
  return problemWith(docket, () => repliesIn(docket.plainBytes(docket.get('work', work))).kept, catalog, signal)
}
