import type { Entailment } from '@scholar-swarm/sdk'
import { fitsPeriod, periodsIn, withoutPeriods } from '../../text/periods.ts'
import { lacking, type Word, wordsOf } from '../../text/words.ts'
import type { Evidence } from './evidence.ts'
import { labelsOf } from './inquiry.ts'

const denial = /\b(?:not|no|never|cannot)\b|n['’]t\b/i
const unsettled =
  /\b(?:would|could|might|may|if|unless|whether|against|without|except|plan(?:s|ned)?|propos\w+|expect\w+|claim(?:s|ed)|alleg\w+|rumou?r\w*|reject\w+|den(?:y|ie[sd])|fail\w+|ban(?:s|ned)?)\b/gi
const passive = /^(.+) (?:is|are|was|were) (\w+)( (?:in|on|at) [^,;]+?)? by ([^,.]+)/
/** In "The Tern, our oldest tug, capsized", what stands between the commas parts a name from its verb. */
const apposition = /^(\p{Lu}[^\s,]*(?: \p{Lu}[^\s,]*)*), (?:an?|the|our|its|their) [^,;]+,(?= (?!and |or |but )\p{Ll})/u
/** How many other words may stand between two of the statement's, in a sentence that says the same. */
const widestGap = 2

/** Where a clause has all of some words, close together and in order: the clause up to the last of them. */
function runOf(wanted: readonly Word[], clause: string, statement: string): string | undefined {
  const given = wordsOf(withoutPeriods(clause))
  let last = -1
  for (const word of wanted) {
    const at = given.findIndex((other, place) => place > last && other.key === word.key)
    if (at < 0 || (last >= 0 && at - last > widestGap + 1)) return undefined
    last = at
  }
  const run = clause.slice(0, clause.lastIndexOf(given[last]?.text ?? ''))
  // "Replacing coal with clean fuel" does not say that coal is clean fuel.
  const from = run.indexOf(given.find(({ key }) => key === wanted[0]?.key)?.text ?? '')
  const joints = withoutPeriods(run.slice(from)).match(/\b(?:with|for|to|from|by|than|into|when|where)\b/g) ?? []
  // "A fee of $5 found no support" denies what it has just named.
  if (!denial.test(run) && denial.test(clause.slice(run.length).replace(/:.*/, ''))) return undefined
  return joints.every((joint) => statement.includes(` ${joint} `)) ? run : undefined
}

/** With no model, one clause must have all of a statement's words that its labels lack, in its order and with no hedge. */
export function byWordOrder(statement: string, { sentences: [main], said, premise }: Evidence): Entailment {
  const nothing = { supports: 0, contradicts: 0 }
  const isDatedBy = (text: string) =>
    periodsIn(statement).every((period) => periodsIn(text).some((each) => fitsPeriod(period, each)))
  if (!main || !isDatedBy(premise)) return nothing
  if (main.text.match(unsettled)?.some((word) => !statement.toLowerCase().includes(word.toLowerCase()))) return nothing
  const wanted = wordsOf(withoutPeriods(statement.replace(denial, ' ')))
  const own = wanted.filter(
    (word) => lacking([word], said).length === 0 || lacking([word], labelsOf(main.passage)).length > 0,
  )
  // A title may say whose a sentence is, but not where the sentence has a subject of its own, nor what a thing "is".
  const subject = wordsOf(/^.+?(?= (?:is|are|was|were) )/.exec(statement)?.[0] ?? '')
  const opening = wordsOf(said).slice(
    0,
    wordsOf(said).findIndex(({ key }) => key === own[0]?.key),
  )
  const others = own.length < wanted.length ? lacking(opening, statement, labelsOf(main.passage)) : []
  if (others.some(({ isExact }) => isExact)) return nothing
  if (subject.length > 0 && !main.adrift && lacking(subject, said).length === subject.length) return nothing
  const isPassive = (verb: string) => new RegExp(` by |\\b(?:is|are|was|were) ${verb}\\b`).test(statement)
  const plain = said
    .replace(/ ?\([^)]*\)|, which [^,]+,/g, '')
    .replace(passive, (all, patient, verb, aside = '', agent) =>
      isPassive(verb) ? all : `${agent} ${verb} ${patient}${aside}`,
    )
  const owned = / has /.test(statement) ? plain : plain.replace(/^(.+) ha[sd] an? (.+?) of /, '$2 $1 ')
  const clauses = [owned, owned.replace(apposition, '$1')].flatMap((text) =>
    /\b(?:and|but)\b|, /.test(statement) ? text : text.split(/[,;] |\b(?:and|but|while|whereas)\b/),
  )
  const timely = clauses.filter((clause) => periodsIn(clause).length === 0 || isDatedBy(clause))
  const run = timely.map((clause) => runOf(own, clause, statement)).find((each) => each !== undefined)
  if (run === undefined || own.length + periodsIn(statement).length < 2) return nothing
  return denial.test(run) === denial.test(statement) ? { supports: 1, contradicts: 0 } : { supports: 0, contradicts: 1 }
}
