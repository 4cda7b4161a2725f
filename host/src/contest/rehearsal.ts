// A whole contest on a chain of its own, whose clock is moved on wherever the contest would wait.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '@scholar-swarm/sdk'
import { type ContestRecord, contestLimits, type Submission } from '@scholar-swarm/sdk/contest'
import { loadConfig } from '../config/config.ts'
import { type Draft, panelSize } from './draft.ts'
import { type EmbeddedOptions, openEmbeddedVenue } from './embedded.ts'
import { checkSubmission } from './entering.ts'
import { contestsAt } from './service.ts'

type Options = EmbeddedOptions & { onPhase(record: ContestRecord): void; signal: AbortSignal }

/** The keys and dates in a draft belong to the real contest, so stand-ins take their places. */
function forRehearsal(draft: Draft): Draft {
  return {
    ...draft,
    eligibility: { entrants: 'anyone', maxEntries: draft.eligibility.maxEntries, minApproved: 0 },
    window: { ...draft.window, opens: 'now', closes: '1d' },
    panel: { judges: panelSize(draft), reviewer: 'home' },
  }
}

export async function rehearse(draft: Draft, submissions: readonly Submission[], { onPhase, ...options }: Options) {
  const { screen, signal } = options
  const { maxEntries = contestLimits.entries } = draft.eligibility
  if (submissions.length > maxEntries)
    throw new InputError(`There are ${submissions.length} entries, and the conditions allow ${maxEntries}.`, {
      fix: 'Give fewer.',
    })
  for (const submission of submissions) checkSubmission(submission, draft)

  await using stack = new AsyncDisposableStack()
  const home = stack.adopt(mkdtempSync(join(tmpdir(), 'scholar-swarm-rehearsal-')), (folder) =>
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 }),
  )
  const venue = await openEmbeddedVenue(stack, { ...options, home, config: await loadConfig() })
  const contests = contestsAt(venue, screen.warn)
  const { contest } = (await contests.activate(forRehearsal(draft), { signal })).result
  screen.say(`Activated a rehearsal of the contest, on a chain of its own, with play money.`)
  for (const [at, submission] of submissions.entries()) {
    const { entry } = await contests.enter(contest, submission, { as: `${at + 1}`, signal })
    screen.say(`Sealed entry ${entry}.`)
  }
  return await contests.follow(contest, {
    scores: 'none',
    signal,
    async onPhase(record) {
      if (record.phase === 'entering' || record.phase === 'corrections') await venue.skipTo(record.endsAt, signal)
      else onPhase(record)
    },
  })
}
