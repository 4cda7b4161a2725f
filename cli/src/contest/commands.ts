import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import {
  checkOutFolder,
  formatMoney,
  formatTokens,
  loadConfig,
  type Screen,
  shortId,
  writeBundle,
} from '@scholar-swarm/host'
import {
  type Contests,
  openContests,
  panelSize,
  prizesOf,
  readDraft,
  readSubmission,
  rehearse as runRehearsal,
  template,
  thresholdBpsOf,
  wantsChat,
  windowOf,
} from '@scholar-swarm/host/contest'
import { homeToken } from '@scholar-swarm/host/service'
import { type Bundle, InputError, messageOf, plainLine, plural } from '@scholar-swarm/sdk'
import {
  type ContestRecord,
  type ContestResult,
  describePhase,
  isoTime,
  sharesNeeded,
} from '@scholar-swarm/sdk/contest'
import { consentOf } from '../view/consent.ts'
import { openTerminal } from '../view/terminal.ts'

type Flags = {
  json?: boolean
  yes?: boolean
  as?: string
  out?: string
  engine?: string
  model?: string
  with?: string[]
}

const print = ({ json }: Flags, value: object, text: string) => console.log(json ? JSON.stringify(value) : text)

async function withContests(
  flags: Flags,
  signal: AbortSignal,
  act: (contests: Contests, screen: Screen) => Promise<void>,
) {
  if (flags.out !== undefined) checkOutFolder(flags.out)
  await using stack = new AsyncDisposableStack()
  const screen = openTerminal()
  await act(await openContests(stack, { ...flags, consent: consentOf(flags), screen, signal }), screen)
}

function publish({ result, bundle }: { result: ContestResult; bundle: Bundle }, flags: Flags, screen: Screen): void {
  print(flags, result, result.markdown.trimEnd())
  if (flags.out === undefined) return
  writeBundle(flags.out, bundle)
  screen.say(`Wrote the bundle to ${flags.out}. To audit it: scholar-swarm verify ${flags.out}`)
}

const sayPhase = (screen: Screen) => (record: ContestRecord) =>
  screen.say(describePhase({ phase: record.phase, phaseEndsAt: isoTime(record.endsAt) }))

/** Writes a draft to start from, or checks the one that is there. */
export async function draft(file: string, flags: Flags, signal: AbortSignal): Promise<void> {
  if (!existsSync(file)) {
    await writeFile(file, template, { flag: 'wx' }).catch((cause) => {
      throw new InputError(`${file} cannot be written: ${messageOf(cause)}`, {
        fix: 'Name a file in a folder of yours.',
        cause,
      })
    })
    return print(
      flags,
      { file, complete: false },
      `Wrote a draft to ${file}. Fill it in, and run this again to check it.`,
    )
  }
  const [conditions, token] = await Promise.all([readDraft(file), homeToken(signal)])
  const total = prizesOf(conditions, token).reduce((sum, prize) => sum + prize)
  const { closes } = windowOf(conditions, Math.floor(Date.now() / 1000))
  const judges = panelSize(conditions)
  const lines = [
    `${file} is complete. Activated now, it would escrow ${formatMoney(total, token)}, seat ${plural(judges, 'judge')} and close at ${closes}.`,
    `Prizes are paid after the judging and ${conditions.window.corrections} for corrections.`,
    conditions.decision.rule !== 'ranked' &&
      `If every judge votes, an entry needs ${Math.ceil((judges * thresholdBpsOf(conditions)) / 10_000)} yes to be endorsed.`,
    wantsChat(conditions) &&
      'A "quality" criterion needs judges with a chat model. Others abstain where the vote turns on it.',
    'Try it on sample entries with `contest rehearse`, or freeze it with `contest activate`.',
  ]
  print(flags, { file, complete: true }, lines.filter(Boolean).join('\n'))
}

export async function activate(file: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const conditions = await readDraft(file)
  await withContests(flags, signal, async (contests) => {
    const { result, isNew } = await contests.activate(conditions, { signal })
    const total = result.conditions.prizes.reduce((sum, prize) => sum + BigInt(prize), 0n)
    const escrow = `${formatMoney(total, result.token)}${contests.playMoney ? ' of play money' : ''}`
    const lines = [
      `${isNew ? 'Activated' : 'This draft is active already, as'} contest ${result.contest}, with ${escrow} in escrow.`,
      describePhase(result),
      `To enter:  scholar-swarm contest enter FILE --contest ${shortId(result.contest)}`,
      `To have it judged and paid:  scholar-swarm contest follow ${shortId(result.contest)}`,
    ]
    print(flags, result, lines.join('\n'))
  })
}

async function onlyOpenContest(contests: Contests, signal: AbortSignal): Promise<string> {
  const [only, ...more] = (await contests.list({ signal })).filter(({ phase }) => phase === 'entering')
  if (only && more.length === 0) return only.contest
  throw new InputError(only ? `${more.length + 1} contests are taking entries.` : 'No contest is taking entries.', {
    fix: 'See `scholar-swarm contest list`, and name one with --contest ID.',
  })
}

export async function enter(file: string, flags: Flags & { contest?: string }, signal: AbortSignal): Promise<void> {
  const submission = await readSubmission(file, openTerminal().warn)
  await withContests(flags, signal, async (contests) => {
    const id = flags.contest ?? (await onlyOpenContest(contests, signal))
    const entered = await contests.enter(id, submission, { as: flags.as, signal })
    const { title, window, panel } = (await contests.result(entered.contest, { signal })).conditions
    const lines = [
      `This is entry ${entered.entry} in "${plainLine(title)}" (${shortId(entered.contest)}), from ${entered.entrant}.`,
      `It is sealed until the window closes, by ${window.closes}. It takes ${sharesNeeded(panel.length)} of the ${plural(panel.length, 'judge')} to open it, so you need not come back.`,
      'After that its text is public. A prize is paid to the address above.',
    ]
    print(flags, entered, lines.join('\n'))
  })
}

export function list(flags: Flags, signal: AbortSignal): Promise<void> {
  return withContests(flags, signal, async (contests) => {
    const all = await contests.list({ signal })
    const lines = all.map(({ contest, phase, prizes, token, closes, title }) => {
      const total = formatTokens(
        prizes.reduce((sum, prize) => sum + BigInt(prize), 0n),
        token,
      )
      return `${shortId(contest)}  ${phase.padEnd(14)}  ${closes}  ${total.padStart(9)} ${token.symbol}  ${plainLine(title)}`
    })
    print(
      flags,
      { contests: all },
      lines.join('\n') || 'There are no contests. `scholar-swarm contest draft` starts one.',
    )
  })
}

export function show(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  return withContests(flags, signal, async (contests, screen) =>
    publish(await contests.bundle(id, { signal }), flags, screen),
  )
}

export function entries(id: string, flags: Flags, signal: AbortSignal): Promise<void> {
  return withContests(flags, signal, async (contests) => {
    const opened = await contests.entries(id, { signal })
    const texts = opened.map(({ number, entrant, text }) => {
      const lines = text?.split('\n').map((line) => `  ${plainLine(line)}`.trimEnd()) ?? ['  It could not be opened.']
      return [`Entry ${number}, from ${entrant}`, '', ...lines].join('\n')
    })
    print(flags, { entries: opened }, texts.join('\n\n') || 'Nobody entered.')
  })
}

export async function follow(
  id: string,
  flags: Flags & { scores?: number[] | 'none'; wait: boolean },
  signal: AbortSignal,
) {
  if ((flags.with || flags.model || flags.engine) && (await loadConfig()).network) {
    throw new InputError(
      "--engine, --model and --with set up the embedded swarm's judges, and this home has joined a network.",
      {
        fix: 'On a network, each operator chooses: scholar-swarm node --role critic --judge FILE --model NAME',
      },
    )
  }
  await withContests(flags, signal, async (contests, screen) => {
    function onPhase(record: ContestRecord): void {
      sayPhase(screen)(record)
      if (flags.wait && ['upcoming', 'entering', 'corrections'].includes(record.phase))
        screen.say(
          `Waiting. You can stop this and run it later. \`contest show ${shortId(record.id)}\` shows how it stands.`,
        )
    }
    publish(await contests.follow(id, { scores: flags.scores, wait: flags.wait, onPhase, signal }), flags, screen)
  })
}

export function appeal(
  id: string,
  reason: string,
  flags: Flags & { entry?: number },
  signal: AbortSignal,
): Promise<void> {
  return withContests(flags, signal, async (contests) => {
    const result = await contests.appeal(id, { entry: flags.entry, reason, as: flags.as, signal })
    print(flags, result, 'The appeal is published. If the reviewer stays silent, the result stands.')
  })
}

type Decision = { type: 'disqualify' | 'reinstate'; entry: number; reason: string }

export function decide(id: string, decision: Decision, flags: Flags, signal: AbortSignal): Promise<void> {
  return withContests(flags, signal, async (contests) => {
    const result = await contests.decide(id, { ...decision, signal })
    const standing = decision.type === 'reinstate' ? 'eligible' : 'disqualified'
    print(
      flags,
      result,
      `Entry ${decision.entry} is ${standing}, and the reason is published. ${describePhase(result)}`,
    )
  })
}

export function keys(flags: Flags, signal: AbortSignal): Promise<void> {
  return withContests(flags, signal, async (contests) => {
    const addresses = contests.addresses(flags)
    print(
      flags,
      addresses,
      Object.entries(addresses)
        .map(([role, address]) => `${role.padEnd(9)}  ${address}`)
        .join('\n'),
    )
  })
}

export async function rehearse(file: string, files: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  if (flags.out !== undefined) checkOutFolder(flags.out)
  const screen = openTerminal()
  const conditions = await readDraft(file)
  const submissions = []
  for (const path of files) submissions.push(await readSubmission(path, screen.warn))
  publish(
    await runRehearsal(conditions, submissions, { ...flags, screen, signal, onPhase: sayPhase(screen) }),
    flags,
    screen,
  )
}
