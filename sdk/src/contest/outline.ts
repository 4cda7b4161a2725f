// A contest's report, as blocks. Browsers load it.
import { formatUnits } from 'viem'
import {
  type Block,
  type Document,
  fact,
  heading,
  type Item,
  joined,
  type Line,
  line,
  list,
  paragraph,
  type Span,
  section,
} from '../report/blocks.ts'
import { plural } from '../report/outline.ts'
import { type Label, labels } from './labels.ts'
import type { ContestEntryResult, ContestResult, ContestVote } from './result.ts'

export { type Block, type Item, type Line, textOf } from '../report/blocks.ts'
export { type Label, labels } from './labels.ts'

type Findings = Omit<ContestResult, 'markdown'>

const short = (address: string) => address.slice(0, 10)
const when = (time: string) => time.replace('T', ' ').replace('Z', ' UTC')
const money = ({ token }: Findings, amount: string) =>
  fact(`${formatUnits(BigInt(amount), token.decimals)} ${token.symbol}`)
const counted = (count: number, noun: string) => line`${fact(count)} ${noun}${count !== 1 && 's'}`
const nameOf = ({ number, content }: ContestEntryResult) =>
  line`Entry ${fact(number)}${content?.title && line`: ${fact(content.title)}`}`
const tag = (kind: Label): Span => ({ type: 'label', kind, text: labels[kind].name })
const doubtOf = ({ label, note }: Findings['uncertain'][number]): Line => [tag(label), fact(note)]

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
  const rows = byPlace.map((entry): Line[] => {
    const { place, endorsement: votes, ranking, prize = '0' } = entry.counts ?? {}
    return [
      [place ? fact(place) : entry.eligibility?.eligible ? 'none' : 'disqualified'],
      nameOf(entry),
      ...(rule === 'ranked' ? [] : [votes ? line`${fact(votes.yes)} of ${fact(votes.yes + votes.no)}` : []]),
      ...(rule === 'endorsed'
        ? []
        : [ranking ? line`${fact(ranking.points)} from ${counted(ranking.ballots, 'ballot')}` : []]),
      prize === '0' ? [] : [money(result, prize)],
    ]
  })
  const columns = ['Place', 'Entry', rule !== 'ranked' && 'Yes votes', rule !== 'endorsed' && 'Points', 'Prize']
  const table: Block = { type: 'table', columns: columns.flatMap((name) => (name ? [[name]] : [])), rows }
  const refund =
    result.refund === '0'
      ? 'Nothing is refunded.'
      : line`${money(result, result.refund)}, for which no entry qualifies, goes back to the publisher.`
  return section('Standings', [
    ...(rows.length > 0 ? [table] : []),
    paragraph(
      tag('computed'),
      rows.length > 0 ? 'The table is counted from the ballots. ' : 'Nobody entered. ',
      refund,
    ),
  ])
}

function countsOf(result: Findings, { counts }: ContestEntryResult): Line[] {
  if (!counts) return []
  const { endorsement: votes, ranking, place, tieBreak, prize } = counts
  const rest = (
    { abstained, conflicts, absent }: { abstained: number; conflicts: number; absent: number },
    aside = 'had a conflict',
  ) =>
    line`Of ${counted(result.panel.length, 'judge')}, ${fact(abstained)} abstained, ${fact(conflicts)} ${aside} and ${fact(absent)} cast no valid ballot.`
  return [
    votes &&
      line`${votes.passed ? 'Endorsed' : 'Not endorsed'}, with ${fact(votes.yes)} yes of ${counted(votes.yes + votes.no, 'yes-or-no vote')}. ${rest(votes)}`,
    ranking &&
      line`${counted(ranking.points, 'point')} from ${counted(ranking.ballots, 'ballot')}. ${rest(ranking, 'had a conflict or could not judge it,')}`,
    place &&
      line`Place ${fact(place)}, with ${prize === '0' ? 'no prize' : money(result, prize)}. ${tieBreak && tieBreaks[tieBreak]}`,
  ].flatMap((text) => (text ? [[tag('computed'), ...text]] : []))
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
    const { reason = '', remarks = [] } = group[0]?.[1] ?? {}
    const said = group.map(([at, vote]) => line`Judge ${fact(at + 1)}: ${voteOf(vote)}.`)
    const items = remarks.map(({ about, note, evidence }) => ({
      text: line`${fact(about.replace(/\.$/, ''))}: ${fact(note)}`,
      items: evidence && [{ text: line`${tag('evidence')}“${fact(evidence.quote)}”` }],
    }))
    return { text: line`${tag('panel')}${joined(said, ' ')} ${fact(reason)}`, items }
  })
}

function entryBlocks(result: Findings, entry: ContestEntryResult): Block[] {
  const { number, entrant, enteredAt, content, eligibility, technicalScore, counts } = entry
  const deeds = { appeal: 'appealed', disqualify: 'ruled it disqualified', reinstate: 'ruled it eligible' }
  const corrections = result.corrections
    .filter((made) => made.entry === number)
    .map(({ label, type, by, at, reason }) => {
      const who = type === 'appeal' ? line`The entrant ${fact(short(by))}` : 'The reviewer'
      return line`${tag(label)}${when(at)}: ${who} ${deeds[type]}: “${fact(reason)}”`
    })
  const withheld = !content && !eligibility?.eligible && counts?.harm.marks ? ' Its text is withheld here.' : ''
  const standing = [
    eligibility &&
      line`${tag(eligibility.label)}${eligibility.eligible ? 'Eligible' : 'Disqualified'}. ${fact(eligibility.reason)}${withheld}`,
    technicalScore && line`${tag(technicalScore.label)}Technical score: ${fact(technicalScore.score)}.`,
  ].filter((text) => text !== undefined)
  const whole: Block[] = content
    ? [
        {
          type: 'details',
          summary: [tag('evidence'), 'The whole entry'],
          blocks: [{ type: 'quote', text: [fact(content.text)] }],
        },
      ]
    : []
  return [
    heading(3, nameOf(entry)),
    paragraph(
      line`Entered by ${fact(entrant)} at ${when(enteredAt)}.`,
      content && line` ${counted(content.words, 'word')}.`,
    ),
    ...whole,
    ...list([
      ...standing,
      ...countsOf(result, entry),
      ...votesOf(entry),
      ...corrections,
      ...result.uncertain.filter((doubt) => doubt.entry === number).map(doubtOf),
    ]),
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

function conditionsOf(result: Findings): Block[] {
  const { eligibility, deliverable, rubric, mustNotWorsen, decision, prizes, window, publisher, reviewer } =
    result.conditions
  const { invited, maxEntries, minApproved, reason = '' } = eligibility
  const record =
    minApproved > 0 && line` An entrant needs ${counted(minApproved, 'approved claim')}, because: ${fact(reason)}`
  const kinds = { covers: 'Covers', states: 'States', quality: 'Quality' }
  const amounts = prizes.map((prize) => money(result, prize))
  return list([
    line`Eligibility: ${invited.length > 0 ? fact(invited.join(', ')) : 'anyone'}, once each, until there are ${fact(maxEntries)}.${record}`,
    line`Deliverable: ${fact(deliverable.description)} At most ${counted(deliverable.maxWords, 'word')}.`,
    {
      text: line`Rubric: a judge says yes when ${fact(rubric.passPercent)}% of these weights are met.`,
      items: rubric.criteria.map(({ kind, text, weight, required }) => ({
        text: line`${kinds[kind]}: ${fact(text)} (weight ${fact(weight)}${required && ', required'})`,
      })),
    },
    {
      text: ['Must not get worse:'],
      items: mustNotWorsen.map(({ what, breach }) => ({ text: line`${fact(what)} (a breach: ${fact(breach)})` })),
    },
    [`Decision: ${ruleOf(decision)}`],
    ...(decision.technicalScore ? [line`Technical score: ${fact(decision.technicalScore)}`] : []),
    line`Prizes: ${joined(amounts, ', ')}.`,
    [
      `Window: ${when(window.opens)} to ${when(window.closes)}. Corrections last ${lengthOf(window.correctionSeconds)}.`,
    ],
    line`Publisher: ${fact(publisher)}. Reviewer: ${fact(reviewer)}.`,
    {
      text: ['Panel:'],
      items: result.panel.map(({ judge, engine, models }, at) => ({
        text: line`Judge ${fact(at + 1)}: ${fact(judge)}${engine && line` (${joined([line`${fact(engine)} engine`, ...models.map(fact)], ', ')})`}`,
      })),
    },
  ])
}

/** The report without its title and its legend, which the web page has its own places for. */
export function outlineOf(result: Findings): Block[] {
  const hashes = [line`Contest: ${fact(result.contest)}`, line`Conditions: ${fact(result.conditionsHash)}`]
  if (result.registerHash)
    hashes.push(line`Register: ${fact(result.registerHash)}`, [`The seed of the draw was ${result.seed}.`])
  return [
    ...result.conditions.problem.split(/\n\s*\n/).map((text) => paragraph(fact(text))),
    paragraph(describePhase(result)),
    ...standings(result),
    ...section('What is uncertain', list(result.uncertain.filter(({ entry }) => !entry).map(doubtOf))),
    ...section(
      'Entries',
      result.entries.flatMap((entry) => entryBlocks(result, entry)),
    ),
    ...section('Conditions', [
      paragraph(tag('organizer'), 'The publisher froze these before the first entry.'),
      ...conditionsOf(result),
    ]),
    ...section('On the chain', list(hashes)),
  ]
}

export function contestDocument(result: Findings): Document {
  const legend = Object.values(labels).map(({ name, meaning }) => [`${name}: ${meaning}.`])
  const blocks = [...outlineOf(result), ...section('Labels', list(legend))]
  return { title: result.conditions.title, language: 'en', blocks, notes: [] }
}
