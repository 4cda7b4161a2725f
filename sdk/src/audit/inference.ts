import { messageOf } from '../errors.ts'
import {
  type AttestationCheck,
  attestationChecker,
  attestationProblem,
  type ServiceCatalog,
} from '../protocol/attestation.ts'
import { repliesIn } from '../protocol/replies.ts'
import { reviewOf } from '../protocol/review.ts'
import type { BountyRecord } from '../report/buildResult.ts'
import type { Audit, Inference } from './checks.ts'
import { artifactPath } from './files.ts'

const wording: { [Part in keyof AttestationCheck]: Record<AttestationCheck[Part], string> } = {
  signer: {
    acknowledged: 'by a signer that the chain shows as acknowledged by 0G',
    recorded: "by the signer in the author's own copy of the catalog, which no chain confirmed",
    unknown: 'by a signer that the catalog does not acknowledge',
    unsigned: 'with no signature that can be checked',
  },
  reply: {
    matches: 'are the bytes that were signed',
    differs: 'are not the bytes that were signed (the router edits replies)',
    unsigned: 'unsigned',
  },
  request: {
    matches: 'are the bytes that were signed',
    differs: 'are not the bytes that were signed (providers rewrite requests)',
    withheld: 'not kept',
    unsigned: 'unsigned',
  },
  ran: { enclave: 'in an enclave, by the catalog', relayed: 'relayed to an outside service', unknown: 'unknown' },
}

/** A line each for signer, reply, request and where the model ran. */
export function describeInference(replies: readonly Inference[]): string[] {
  const line = <Part extends keyof AttestationCheck>(title: string, part: Part) => {
    const groups = [...Map.groupBy(replies, (reply): AttestationCheck[Part] => reply[part])]
    return `${title}: ${groups.map(([result, { length }]) => `${length} ${wording[part][result]}`).join('; ')}.`
  }
  if (replies.length === 0) return []
  return [line('Signer', 'signer'), line('Reply', 'reply'), line('Request', 'request'), line('Model ran', 'ran')]
}

export async function checkInference(
  { docket }: BountyRecord,
  openCatalog: (() => Promise<ServiceCatalog | undefined>) | undefined,
  audit: Audit,
  signal: AbortSignal,
): Promise<void> {
  const required = docket.posting.body.hiring.attested
  const messages = docket.messages().map((message) => ({ message, ...repliesIn(docket.plainBytes(message)) }))
  const all = messages.flatMap(({ kept }) => kept)
  if (all.length === 0 && !required) return

  const catalog = await openCatalog?.()
  // Another chain's catalog could only say that it knows none of these signers.
  const chainId = await catalog?.chainId({ signal }).catch(() => undefined)
  const isInReach = all.some(({ service }) => service && service.chainId === chainId)
  let check = attestationChecker(isInReach ? catalog : undefined, 'then', signal)
  await Promise.all(all.map(check)).catch((error) => {
    signal.throwIfAborted()
    audit.unchecked.push(`The signers of model replies on the chain: ${messageOf(error)}`)
    check = attestationChecker(undefined, 'then', signal)
  })

  audit.inference = []
  const faults = audit.faults.length
  for (const { message, kept } of messages) {
    if (!('artifact' in message.body)) continue
    const file = artifactPath(message.body.artifact.digest)
    const results = await Promise.all(
      kept.map(async (each) => {
        const about = { file, author: message.from, route: each.route, model: each.service?.model }
        return { ...about, ...(await check(each)) }
      }),
    )
    audit.inference.push(...results)
    if (!required || message.body.type !== 'work') continue
    const problem = attestationProblem(results, required)
    if (problem && reviewOf(docket, docket.get('work', message.id)).tally.approved > 0)
      audit.faults.push({ file, problem: `This work was approved. ${problem}` })
  }
  if (required && audit.faults.length === faults)
    audit.checked.push('All approved work comes with signed model replies, as the terms require.')
  if (audit.inference.some(({ signer }) => signer === 'recorded'))
    audit.unchecked.push("Whether 0G acknowledged the signers of model replies: the chain's record is not in reach.")
  const leftOut = messages.reduce((sum, each) => sum + each.leftOut, 0)
  if (leftOut > 0) audit.unchecked.push(`Model replies that were left out for lack of room: ${leftOut}.`)
  audit.unchecked.push(
    "Whether a signed reply is true, who asked for it and when, whether the work follows from it, and the provider's hardware quote.",
  )
}
