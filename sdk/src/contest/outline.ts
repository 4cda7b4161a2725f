// What a contest's report says, and in what order. The renderers only decide how it looks. Browsers load it.
import { formatUnits } from 'viem'
import { plural } from '../report/outline.ts'
import type { Label } from './labels.ts'
import type { ContestEntryResult, ContestResult, ContestVote } from './result.ts'

export { type Label, labels } from './labels.ts'

export type Findings = Omit<ContestResult, 'markdown'>

/** Every string is plain text. */
export type Item = { label?: Label; text: string; items?: Item[] }
export type Block =
  | { heading: string; level: 2 | 3 }
  | { paragraph: string; label?: Label }
  | { items: Item[] }
  | { columns: string[]; rows: string[][] }
  | { fullText: string }

const short = (address: string) => address.slice(0, 10)
const when = (time: string) => time.replace('T', ' ').replace('Z', ' UTC')
const money = ({ token }: Findings, amount: string) => `${formatUnits(BigInt(amount), token.decimals)} ${token.symbol}`
const nameOf = ({ number, content }: ContestEntryResult) =>
  `Entry ${number}${content?.title ? `: ${content.title}` : ''}`

function lengthOf(seconds: number): string {
  const [unit, size] = (
    [
      ['hour', 3600],
      ['minute', 60],
    ] as const
  ).find(([, each]) => seconds % each === 0) ?? ['second', 1]
  return plural(seconds / size, unit)
}

export function describePhase({ phase, phaseEndsAt }: Pick<Findings, 'phase' | 'phaseEndsAt'>): string {
  const until = phaseEndsAt ? ` until ${when(phaseEndsAt)}` : ''
  return {
    unknown: 'It is not active.',
    upcoming: `The window does not open${until}.`,
    entering: `It takes entries${until}. They stay sealed until it closes.`,
    registering: 'The window has closed, and the register is to be frozen.',
    'endorse-commit': `The judges are committing their endorsements, at most${until}.`,
    'endorse-reveal': `The judges are revealing their endorsements, at most${until}.`,
    'rank-commit': `The judges are committing their rankings, at most${until}.`,
    'rank-reveal': `The judges are revealing their rankings, at most${until}.`,
    corrections: `The ballots are in. Entrants can appeal${until}.`,
    appeals: `The reviewer can answer the last appeals${until}.`,
    payable: 'The result is final, and anyone can have the prizes paid.',
    settled: 'The contest is settled.',
  }[phase]
}

const tieBreaks = {
  ballots: 'A tie was decided by which entry more ballots placed higher.',
  score: 'A tie was decided by the technical score.',
  draw: 'A tie was decided by the draw.',
  shared: 'It is tied, and the seed was withheld, so the tied entries share their prizes.',
}

function standings(result: Findings): Block[] {
  if (result.refund === undefined) return []
  const { rule } = result.conditions.decision
  const byPlace = result.entries.toSorted((a, b) => (a.counts?.place ?? 999) - (b.counts?.place ?? 999))
  const rows = byPlace.map((entry) => {
    const { place, endorsement: votes, ranking, prize = '0' } = entry.counts ?? {}
    return [
      place ? `${place}` : entry.eligibility?.eligible ? 'none' : 'disqualified',
      nameOf(entry),
      ...(rule === 'ranked' ? [] : [votes ? `${votes.yes} of ${votes.yes + votes.no}` : '']),
      ...(rule === 'endorsed' ? [] : [ranking ? `${ranking.points} from ${plural(ranking.ballots, 'ballot')}` : '']),
      prize === '0' ? '' : money(result, prize),
    ]
  })
  const columns = [
    'Place',
    'Entry',
    ...(rule === 'ranked' ? [] : ['Yes votes']),
    ...(rule === 'endorsed' ? [] : ['Points']),
    'Prize',
  ]
  const refund =
    result.refund === '0'
      ? 'Nothing is refunded.'
      : `${money(result, result.refund)}, for which no entry qualifies, goes back to the publisher.`
  return [
    { heading: 'Standings', level: 2 },
    ...(rows.length > 0 ? [{ columns, rows }] : []),
    {
      label: 'computed',
      paragraph: `${rows.length > 0 ? 'The table is counted from the ballots.' : 'Nobody entered.'} ${refund}`,
    },
  ]
}

function countsOf(result: Findings, { counts }: ContestEntryResult): Item[] {
  if (!counts) return []
  const { endorsement: votes, ranking, place, tieBreak, prize } = counts
  const rest = (
    { abstained, conflicts, absent }: { abstained: number; conflicts: number; absent: number },
    aside = 'had a conflict',
  ) =>
    `Of ${plural(result.panel.length, 'judge')}, ${abstained} abstained, ${conflicts} ${aside} and ${absent} cast no valid ballot.`
  return [
    votes &&
      `${votes.passed ? 'Endorsed' : 'Not endorsed'}, with ${votes.yes} yes of ${plural(votes.yes + votes.no, 'yes-or-no vote')}. ${rest(votes)}`,
    ranking &&
      `${plural(ranking.points, 'point')} from ${plural(ranking.ballots, 'ballot')}. ${rest(ranking, 'had a conflict or could not judge it,')}`,
    place &&
      `Place ${place}, with ${prize === '0' ? 'no prize' : money(result, prize)}. ${tieBreak ? tieBreaks[tieBreak] : ''}`,
  ].flatMap((text) => (text ? { label: 'computed', text } : []))
}

function voteOf({ endorsement, ranking, harm }: ContestVote): string {
  const words = {
    yes: 'YES',
    no: 'NO',
    abstain: 'ABSTAIN',
    conflict: 'conflict',
    missing: 'no ballot',
    invalid: 'invalid ballot',
  }
  const ranked =
    typeof ranking === 'number'
      ? plural(ranking, 'point')
      : ranking && ranking !== endorsement && `${words[ranking]} in ranking`
  return [endorsement && words[endorsement], ranked, harm && 'harmful'].filter(Boolean).join(', ') || 'not ranked'
}

/** Judges that give the very same reasons are listed together. */
function votesOf({ votes }: ContestEntryResult): Item[] {
  const alike = Map.groupBy(votes.entries(), ([, { reason, remarks }]) => JSON.stringify([reason, remarks]))
  return [...alike.values()].map((group) => {
    const { reason, remarks = [] } = group[0]?.[1] ?? {}
    const said = group.map(([at, vote]) => `Judge ${at + 1}: ${voteOf(vote)}.`)
    const items = remarks.map(
      ({ about, note, evidence }): Item => ({
        text: `${about.replace(/\.$/, '')}: ${note}`,
        items: evidence && [{ label: 'evidence', text: `“${evidence.quote}”` }],
      }),
    )
    return { label: 'panel', text: [...said, reason ?? ''].join(' '), items }
  })
}

function entryBlocks(result: Findings, entry: ContestEntryResult): Block[] {
  const { number, entrant, enteredAt, content, eligibility, technicalScore, counts } = entry
  const corrections = result.corrections.filter((made) => made.entry === number)
  const deeds = { appeal: 'appealed', disqualify: 'ruled it disqualified', reinstate: 'ruled it eligible' }
  const withheld = !content && !eligibility?.eligible && counts?.harm.marks ? ' Its text is withheld here.' : ''
  const items: Item[] = [
    ...(eligibility
      ? [
          {
            label: eligibility.label,
            text: `${eligibility.eligible ? 'Eligible' : 'Disqualified'}. ${eligibility.reason}${withheld}`,
          },
        ]
      : []),
    ...(technicalScore ? [{ label: technicalScore.label, text: `Technical score: ${technicalScore.score}.` }] : []),
    ...countsOf(result, entry),
    ...votesOf(entry),
    ...corrections.map(({ label, type, by, at, reason }) => ({
      label,
      text: `${when(at)}: ${type === 'appeal' ? `The entrant ${short(by)}` : 'The reviewer'} ${deeds[type]}: “${reason}”`,
    })),
    ...result.uncertain.filter((doubt) => doubt.entry === number).map(({ label, note }) => ({ label, text: note })),
  ]
  return [
    { heading: nameOf(entry), level: 3 },
    { paragraph: `Entered by ${entrant} at ${when(enteredAt)}.${content ? ` ${plural(content.words, 'word')}.` : ''}` },
    ...(content ? [{ fullText: content.text }] : []),
    { items },
  ]
}

function ruleOf({ rule, quorum, thresholdBps, ranks }: Findings['conditions']['decision']): string {
  const endorsing = `An entry is endorsed with at least ${plural(quorum, 'yes-or-no vote')}, of which at least ${thresholdBps / 100}% are yes.`
  const ranking = `Each judge ranks up to ${ranks}, for ${plural(ranks, 'point')} down to 1, and entries are placed by points per ballot.`
  return {
    both: `${endorsing} Those endorsed are then ranked. ${ranking}`,
    endorsed: `${endorsing} Those endorsed are placed by their count of yes votes, then by its share.`,
    ranked: `${ranking} An entry needs a point, and at least ${plural(quorum, 'ballot')} that count for it.`,
  }[rule]
}

function conditionsOf(result: Findings): Item[] {
  const { eligibility, deliverable, rubric, mustNotWorsen, decision, prizes, window, publisher, reviewer } =
    result.conditions
  const { invited, maxEntries, minApproved, reason } = eligibility
  const record = minApproved > 0 ? ` An entrant needs ${plural(minApproved, 'approved claim')}, because: ${reason}` : ''
  const kinds = { covers: 'Covers', states: 'States', quality: 'Quality' }
  return [
    {
      text: `Eligibility: ${invited.length > 0 ? invited.join(', ') : 'anyone'}, once each, until there are ${maxEntries}.${record}`,
    },
    { text: `Deliverable: ${deliverable.description} At most ${plural(deliverable.maxWords, 'word')}.` },
    {
      text: `Rubric: a judge says yes when ${rubric.passPercent}% of these weights are met.`,
      items: rubric.criteria.map(({ kind, text, weight, required }) => ({
        text: `${kinds[kind]}: ${text} (weight ${weight}${required ? ', required' : ''})`,
      })),
    },
    {
      text: 'Must not get worse:',
      items: mustNotWorsen.map(({ what, breach }) => ({ text: `${what} (a breach: ${breach})` })),
    },
    { text: `Decision: ${ruleOf(decision)}` },
    ...(decision.technicalScore ? [{ text: `Technical score: ${decision.technicalScore}` }] : []),
    { text: `Prizes: ${prizes.map((prize) => money(result, prize)).join(', ')}.` },
    {
      text: `Window: ${when(window.opens)} to ${when(window.closes)}. Corrections last ${lengthOf(window.correctionSeconds)}.`,
    },
    { text: `Publisher: ${publisher}. Reviewer: ${reviewer}.` },
    {
      text: 'Panel:',
      items: result.panel.map(({ judge, engine, models }, at) => ({
        text: `Judge ${at + 1}: ${judge}${engine ? ` (${[`${engine} engine`, ...models].join(', ')})` : ''}`,
      })),
    },
  ]
}

export function outlineOf(result: Findings): Block[] {
  const general = result.uncertain.filter(({ entry }) => !entry).map(({ label, note }) => ({ label, text: note }))
  const section = (heading: string, blocks: Block[]): Block[] =>
    blocks.length > 0 ? [{ heading, level: 2 }, ...blocks] : []
  const hashes = [
    `Contest: ${result.contest}`,
    `Conditions: ${result.conditionsHash}`,
    ...(result.registerHash ? [`Register: ${result.registerHash}`, `The seed of the draw was ${result.seed}.`] : []),
  ]
  return [
    ...result.conditions.problem.split(/\n\s*\n/).map((paragraph) => ({ paragraph })),
    { paragraph: describePhase(result) },
    ...standings(result),
    ...section('What is uncertain', general.length > 0 ? [{ items: general }] : []),
    ...section(
      'Entries',
      result.entries.flatMap((entry) => entryBlocks(result, entry)),
    ),
    ...section('Conditions', [
      { label: 'organizer', paragraph: 'The publisher froze these before the first entry.' },
      { items: conditionsOf(result) },
    ]),
    ...section('On the chain', [{ items: hashes.map((text) => ({ text })) }]),
  ]
}
