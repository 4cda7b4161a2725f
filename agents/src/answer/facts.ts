import type { SourcedClaim } from '@scholar-swarm/sdk'
import { above, inFull } from '../evidence/angles.ts'
import { firstCell } from '../evidence/statements.ts'
import { splitSentences } from '../text/sentences.ts'
import { doubting, isPast } from './lexicon.ts'
import { isContent, type Term, termsOf } from './terms.ts'
import { determiner, findVerb, isPassive, preposition, verbness } from './verbs.ts'

/** How a sentence holds a term other than by asserting it. `compared` is what follows "than" or "unlike". */
export type Stance = 'denied' | 'doubted' | 'compared'

/** One clause of a claim, or one cell of a row, made whole with what it takes from the clauses before it. */
export type Fact<Claim extends SourcedClaim = SourcedClaim> = {
  claim: Claim
  sentence: string
  /** What it inherits, then its own. */
  terms: Term[]
  own: Term[]
  subject: Term[]
  /** The title, the headings, the paragraph's topic and the long forms of acronyms. */
  setting: Term[]
  /** What the claim's sentences before this one name, if this one goes on from them. */
  earlier: Term[]
  stances: Map<Term, Stance>
  isCell: boolean
}

const relative = /^(?:which|who|whose|where)$/
const contrast = /^(?:but|while|whereas|although|though|because|however)$/
const subordinate = /^(?:although|though|while|when|if|because|once|since|as|after|before|whereas|unless)$/
const pronoun = /^(?:it|its|they|their|he|his|she|her|this|these)$/
const filler = /^(?:and|but|yet|so|while|whereas|although|though|because|however|as|when|also|then|later|thus|\w+ly)$/

function opensClause(terms: Term[], at: number, clause: Term[]): boolean {
  const { lower = '', gap = '' } = terms[at] ?? {}
  const next = terms[at + 1]
  if (/[;:—]|^–$/.test(gap) && !terms[at]?.amount) return true
  if (lower === 'but' && /^(?:no|not)$/.test(next?.lower ?? '')) return false
  if (contrast.test(lower) || (relative.test(lower) && gap !== '') || `${lower} ${next?.lower}` === 'followed by')
    return true
  const hasVerb = findVerb(clause) >= 0
  if (gap.includes(',') && hasVerb && (subordinate.test(clause[0]?.lower ?? '') || verbness(terms, at) === 2))
    return true
  if (!hasVerb || !/^(?:and|as|so|when|until|after|before)$/.test(lower) || !next) return false
  const verb = at + (filler.test(next.lower) ? 2 : 1)
  // In "built and sold the engine" the two verbs share what follows.
  if (verbness(terms, verb) > (lower === 'and' && /[sd]$/.test(terms[verb]?.lower ?? '') ? 0 : 1))
    return lower === 'and' && verbness(terms, at - 1) === 0
  const rest = terms.slice(at + 1, at + 8)
  const end = rest.findIndex(
    (term, place) => (place > 0 && term.gap.includes(',')) || /^(?:that|which|who)$/.test(term.lower),
  )
  const verbFollows = rest.slice(0, end < 0 ? undefined : end).some((_, place) => verbness(rest, place) === 2)
  return verbFollows && (gap !== '' || next.kind !== 'word')
}

function clausesOf(terms: Term[]): Term[][] {
  const clauses: Term[][] = [[]]
  let depth = 0
  for (const [at, term] of terms.entries()) {
    depth = Math.max(0, depth + term.gap.split('(').length - term.gap.split(')').length)
    const clause = clauses.at(-1) ?? []
    if (depth === 0 && clause.some(isContent) && opensClause(terms, at, clause)) clauses.push([term])
    else clause.push(term)
  }
  return clauses
}

function markStances(clause: Term[], stances: Map<Term, Stance>) {
  // "A new dam has been proposed" asserts no dam.
  const isPlanned = clause.some(
    ({ lower }, at) => /^(?:planned|proposed|scheduled)$/.test(lower) && isPassive(clause, at),
  )
  let stance: Stance | undefined = isPlanned ? 'doubted' : undefined
  let isBrief = false
  for (const [at, term] of clause.entries()) {
    const pair = `${term.lower} ${clause[at + 1]?.lower}`
    if (stance !== 'doubted' && (/[,()]/.test(term.gap) || (isBrief && term.kind === 'stop' && term.lower === 'and')))
      stance = undefined
    if (stance) stances.set(term, stance)
    // "Non-toxic" denies one word.
    if (clause[at - 1]?.lower === 'non') stance = undefined
    if (term.kind === 'negation') [stance, isBrief] = [stance ?? 'denied', clause[at + 1]?.kind === 'word']
    else if (term.kind !== 'name' && term.kind !== 'date' && doubting.test(term.lower)) stance = 'doubted'
    else if (/^(?:than |unlike |except |instead of|compared (?:to|with))/.test(pair))
      [stance, isBrief] = [stance === 'doubted' ? stance : 'compared', false]
  }
}

/** A clause's opening "In 1990," and what then comes before its verb. */
function partsOf(clause: Term[]): { opening: Term[]; subject: Term[] } {
  const start = Math.max(
    0,
    clause.findIndex(({ lower }) => !filler.test(lower)),
  )
  const first = clause[start]?.lower ?? ''
  const isOpening =
    preposition.test(first) ||
    /^(?:compared|despite|unlike|according|today|being|using)$/.test(first) ||
    (start === 0 && /^\p{Lu}/u.test(clause[0]?.text ?? '') && isPast(first) && preposition.test(clause[1]?.lower ?? ''))
  const verb = findVerb(clause, isOpening ? start + 1 : start)
  const comma = clause.findLastIndex(
    ({ gap, kind }, at) => at > start && at < verb && gap.includes(',') && kind !== 'year',
  )
  const year = clause.findIndex(({ kind }, at) => kind === 'year' && at <= start + 3)
  const from = isOpening ? Math.max(comma, year + 1, start) : start
  if (first === 'compared' && verb < 0) return { opening: [], subject: [] }
  return { opening: clause.slice(start, from), subject: clause.slice(from, verb < 0 ? undefined : verb) }
}

type Clause = Pick<Fact, 'terms' | 'own' | 'subject'>

function readSentence(terms: Term[], earlier: Term[], stances: Map<Term, Stance>): Clause[] {
  const read: Clause[] = []
  let topic = earlier
  let opening: Term[] = []
  for (const own of clausesOf(terms)) {
    markStances(own, stances)
    const parts = partsOf(own)
    const last = read.at(-1)
    const [head] = parts.subject
    const dated = parts.opening.length > 0 || own.some(({ kind }) => kind === 'year') ? [] : opening
    if (parts.opening.length > 0) opening = parts.opening
    else if (!last && own[0]?.lower === 'when') opening = own
    if (last && relative.test(own[0]?.lower ?? '')) {
      const antecedent = last.own.slice(
        Math.max(
          0,
          last.own.findLastIndex(({ kind }) => kind === 'stop'),
        ),
      )
      read.push({ own, terms: [...last.terms, ...own], subject: [...antecedent, ...last.subject] })
      continue
    }
    // "The plant" goes on from a sentence about the Orrin plant.
    const isDefinite =
      !last &&
      head?.lower === 'the' &&
      parts.subject.length <= 3 &&
      topic.some(({ key }) => key === parts.subject.at(-1)?.key)
    const leans =
      !head ||
      pronoun.test(head.lower) ||
      isDefinite ||
      !parts.subject.some((term) => isContent(term) || determiner.test(term.lower) || term.lower === 'there')
    const inherited = leans && own[0]?.lower !== 'followed' ? topic : []
    read.push({ own, terms: [...dated, ...inherited, ...own], subject: [...inherited, ...parts.subject] })
    if (!leans && (findVerb(own) >= 0 || !last)) topic = parts.subject
  }
  if (terms.some(({ lower }) => /^(?:if|unless)$/.test(lower))) for (const term of terms) stances.set(term, 'doubted')
  return read
}

/** Each cell is said of the first, and of the others that hold no quantity. */
function readRow(terms: Term[]): Clause[] {
  const cells: Term[][] = []
  for (const term of terms) {
    if (cells.length === 0 || term.gap.includes(';')) cells.push([])
    cells.at(-1)?.push(term)
  }
  const [first = []] = cells
  const subject = first.slice(
    Math.max(
      0,
      first.findIndex(({ gap }) => gap.includes(':')),
    ),
  )
  const isLabel = (cell: Term[]) => cell === first || cell[0]?.lower === 'year' || !cell.some(({ amount }) => amount)
  return cells.map((own) => ({
    own,
    subject,
    terms: [...cells.filter((cell) => cell !== own && isLabel(cell)).flat(), ...own],
  }))
}

/**
 * What the paragraph is about when it comes to a claim: the last subject that is a name, and the last whose final word
 * the claim takes up, as "the finch" does "the blue finch".
 */
function topicBefore({ quote, passage }: SourcedClaim, own: Term[]): Term[] {
  const paragraph =
    passage.text
      .slice(0, Math.max(0, passage.text.indexOf(quote)))
      .split('\n')
      .at(-1) ?? ''
  const subjects = splitSentences(paragraph).map(({ text }) =>
    partsOf(clausesOf(termsOf(text))[0] ?? []).subject.filter(({ amount }) => !amount),
  )
  const isTakenUp = (subject: Term[]) =>
    own.some(
      ({ key }, at) =>
        key === subject.at(-1)?.key && own.slice(Math.max(0, at - 2), at).some(({ lower }) => lower === 'the'),
    )
  const named = subjects.findLast((subject) => subject.some(({ kind }) => kind === 'name'))
  return [...(named?.filter(({ kind }) => kind === 'name') ?? []), ...(subjects.findLast(isTakenUp) ?? [])]
}

/** What a claim says, clause by clause. */
export function factsOf<Claim extends SourcedClaim>(claim: Claim): Fact<Claim>[] {
  const written = new Set(termsOf(claim.text).map(({ key }) => key))
  const longForms = termsOf(inFull(claim)).filter(({ key }) => !written.has(key))
  const setting = [...termsOf(above(claim.passage)), ...longForms, ...topicBefore(claim, termsOf(claim.text))]
  let before: Term[] = []
  let topic: Term[] = []
  return splitSentences(claim.text).flatMap(({ text: sentence }) => {
    const terms = termsOf(sentence)
    const stances = new Map<Term, Stance>()
    const isCell = firstCell(sentence) !== undefined
    const clauses = isCell ? readRow(terms) : readSentence(terms, topic, stances)
    const leans = clauses[0]?.subject.some(({ lower }) => lower === 'the' || pronoun.test(lower))
    const earlier = leans ? before : []
    const facts = clauses.map((clause) => ({ ...clause, claim, sentence, setting, earlier, stances, isCell }))
    topic = clauses[0]?.subject.filter(({ lower }) => !pronoun.test(lower)) ?? []
    before = [
      ...earlier,
      ...terms.filter(({ amount, lower }, at) => !amount && verbness(terms, at) === 0 && !/ing$/.test(lower)),
    ]
    return facts
  })
}
