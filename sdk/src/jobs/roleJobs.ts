import { z } from 'zod'
import { opinionSchema } from '../answer/format.ts'
import { itemsOf } from '../evidence/draft.ts'
import { claimSchema, draftSchema, maxClaimsPerFinding, taskSchema } from '../evidence/work.ts'
import { ReadingDesk } from '../librarian/readingDesk.ts'
import { noTools } from '../librarian/wholeLibrary.ts'
import { within } from '../ports/clock.ts'
import type { PageReader } from '../ports/library.ts'
import type { ToolChannel } from '../ports/mesh.ts'
import type { Models } from '../ports/models.ts'
import type { ServiceCatalog } from '../protocol/attestation.ts'
import { type Annex, briefSchema } from '../protocol/contents.ts'
import type { Docket } from '../protocol/docket.ts'
import { fitDraft } from '../report/body.ts'
import type { Context, Role } from '../roles/roles.ts'
import type { Runtime } from '../runtime/runtime.ts'
import type { Session } from '../runtime/session.ts'
import type { WorkingMemory } from '../runtime/workingMemory.ts'
import type { Job, Outcome } from '../steps/jobs.ts'
import { askRefusal } from './askRefusal.ts'
import { cannotCheck, refusalOf, requireAttested } from './attestedWork.ts'
import { priceOffers } from './bids.ts'
import { checked, givenJudgementSchema, givenReasonSchema } from './checked.ts'
import { judgeCustom } from './customClaims.ts'
import { meterModels } from './meteredModels.ts'
import { declinesTerms, type Policy } from './policy.ts'
import { makeFinding, stillStanding } from './research.ts'
import { reviewDraft, reviewFinding, type Sources } from './review.ts'

/** The longest that a critic waits for a source before it turns to the sealed snapshot. */
const ownReadingMs = 20_000

const judgementsSchema = z.array(givenJudgementSchema)

export type Equipment = {
  role: Role
  channel: ToolChannel
  models: Models
  pages: PageReader | undefined
  policy: Policy
  catalog: ServiceCatalog | undefined
  memoryOf: ((docket: Docket) => WorkingMemory) | undefined
}

/** Calls a role's function for a job, and checks what comes back. */
export async function performRole(
  runtime: Runtime,
  equipment: Equipment,
  job: Job,
  session: Session,
  signal: AbortSignal,
): Promise<Outcome> {
  const { role, channel, pages, policy, catalog } = equipment
  const { docket } = session
  if (job.type === 'bid' && 'bid' in role)
    return { ok: true, value: await priceOffers(runtime, { ...equipment, role }, docket, job.input.offers) }

  const { clock, self, log } = runtime.host
  const brief = docket.content(docket.posting, briefSchema)
  if (!brief) throw new Error("The bounty's question cannot be read.")
  const memory = equipment.memoryOf?.(docket)
  const desk = new ReadingDesk(runtime.host, channel, docket, {
    signal,
    domains: brief.domains,
    dueAtMs: job.dueAtMs,
    insists: role.role === 'researcher' || role.role === 'planner',
    memory,
  })
  const meter = meterModels(equipment.models, { session, job, brief, self: self.address, log })
  const { models, usage, attestations, withoutModel } = meter
  const { question, language, words, postedOn, domains } = brief
  const context: Context = {
    question,
    language,
    words,
    format: brief.ask?.format,
    today: postedOn,
    tools: desk.tools,
    memory: memory?.forRole,
    models,
    withoutModel,
    attested: docket.posting.body.hiring.attested !== undefined,
    signal,
  }
  // A role gets copies, so that it cannot change the docket.
  const copy = structuredClone

  let annex: Annex | undefined
  const perform = async (context: Context) => {
    if (role.role === 'planner' && job.type === 'plan')
      return checked('plan', z.array(taskSchema), role.plan(job.input, context))
    if (role.role === 'planner' && job.type === 'followUp') {
      return checked('followUp', z.array(taskSchema), role.followUp?.(copy(job.input), context) ?? [])
    }
    if (role.role === 'researcher' && job.type === 'research') {
      const schema = z.array(claimSchema).max(maxClaimsPerFinding)
      const made = await makeFinding(docket, self.address, desk, () =>
        job.input.carries
          ? stillStanding(job.input.kept ?? brief.followUp?.carried?.claims ?? [], desk)
          : checked('research', schema, role.research(copy(job.input), context)),
      )
      if (made.finding.claims.length > 0) await requireAttested(docket, attestations, signal)
      annex = made.annex
      return made.finding
    }
    if (role.role === 'synthesizer' && job.type === 'write') {
      // No librarian serves a synthesizer, and each would wait for news of its hiring before it said so.
      const draft = await checked('write', draftSchema, role.write(copy(job.input), { ...context, tools: noTools }))
      if (itemsOf(draft).length > 0) await requireAttested(docket, attestations, signal)
      return fitDraft(draft, job.input.claims, words)
    }
    if (role.role === 'critic' && job.type === 'recuse')
      return (
        declinesTerms(policy, docket) ??
        cannotCheck(docket, catalog) ??
        (await askRefusal(runtime.host, docket, signal)) ??
        (await checked('recuse', givenReasonSchema.optional(), role.recuse?.(context))) ??
        null
      )
    if (job.type === 'review' || job.type === 'reviewReport') {
      const refusal = await refusalOf(docket, job.input.work, catalog, signal)
      const { count } = docket.get('work', job.input.work).body
      if (refusal) return Array.from({ length: count }, () => ({ vote: 'no', reason: refusal }))
    }
    if (role.role === 'critic' && job.type === 'review') {
      const limitMs = Math.min(ownReadingMs, docket.posting.body.timing.reviewMs / 3)
      const sources: Sources = {
        desk,
        pages,
        domains,
        attempt: (read) => within({ clock, signal, limitMs }, read).catch(() => undefined),
      }
      const { task, known } = job.input
      return reviewFinding(docket, job.input, sources, {
        review: (claims) => checked('review', judgementsSchema, role.review(copy({ task, claims, known }), context)),
        custom: (claim, evidence) => judgeCustom(claim, evidence, role.kinds ?? [], context),
      })
    }
    if (role.role === 'critic' && job.type === 'reviewReport') {
      return reviewDraft(job.input, language, (sentences) =>
        checked('reviewReport', judgementsSchema, role.reviewReport(copy({ sentences }), context)),
      )
    }
    if (role.role === 'critic' && job.type === 'answer') {
      // An answer rests on the approved claims alone, and the librarians have left by now.
      const unable = { claims: [], reason: 'This critic does not answer asks.' }
      return checked('answer', opinionSchema, role.answer?.(copy(job.input), { ...context, tools: noTools }) ?? unable)
    }
    throw new Error(`A ${role.role} cannot do a ${job.type} job.`)
  }
  const mustAsk = context.attested && (job.type === 'research' || job.type === 'write')
  const value = await perform(context)
    .catch((error) => {
      const fallback = meter.fallbackAfter(error)
      if (!fallback || mustAsk) throw error
      return perform({ ...context, models: fallback })
    })
    .finally(meter.noteLapse)
  return { ok: true, value, annex, usage: usage(), ...(attestations.length > 0 && { attestations }) }
}
