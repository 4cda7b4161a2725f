import { type Claim, countWords, type Passage, type SourcedClaim } from '@scholar-swarm/sdk'
import { concepts } from '../text/concepts.ts'
import { bareTitle } from '../text/names.ts'
import { splitSentences } from '../text/sentences.ts'
import { shareIn } from '../text/terms.ts'
import { capitalise } from '../text/wording.ts'
import { dropConnective, leansBack, resolvePronoun, subjectOf } from './references.ts'

/** A sentence or row of a source, worded to be read alone. */
export type Statement = SourcedClaim & {
  /** It still leans on words that are not in it, so only its source's title can say what it is about. */
  adrift: boolean
}

const maxJoinedWords = 64
const maxClaimLength = 1000
const apparatus =
  /(?:^|> )(?:see also|references|external links|further reading|notes|sources|bibliography|contents)(?: >|$)/i
const notProse = /\\displaystyle|[?？]$|^(?:Retrieved|Archived|ISBN|doi:)/

/** What a passage is about, as its innermost heading or else its source's title has it. */
export function topicOfPassage({ heading, source }: Passage): string {
  return bareTitle(heading?.split(' > ').at(-1) ?? source.title)
}

/** The sentences of a passage, each made to stand alone where that can be done without changing what it says. */
export function statementsOf(passage: Passage): Statement[] {
  if (apparatus.test(passage.heading ?? '')) return []
  const statements: Statement[] = []
  let previous: { statement: Statement; start: number; end: number } | undefined
  let subject: string | undefined
  for (const { text: quote, start, end } of splitSentences(passage.text)) {
    if (previous && passage.text.slice(previous.end, start).includes('\n')) [previous, subject] = [undefined, undefined]
    const plain = dropConnective(quote)
    const text = resolvePronoun(plain, subject) ?? plain
    let statement: Statement = { text, quote, passage, adrift: leansBack(text) }
    let from = start
    if (!statement.adrift) subject = subjectOf(text, passage)
    else if (!/^(?:The|In \d+,) /.test(text)) subject = undefined
    if (statement.adrift && previous && !previous.statement.adrift) {
      const joined = `${previous.statement.text} ${quote}`
      if (countWords(joined) <= maxJoinedWords) {
        statements.push(statement)
        from = previous.start
        statement = { text: joined, quote: passage.text.slice(from, end), passage, adrift: false }
      }
    }
    statements.push(statement)
    previous = { statement, start: from, end }
  }
  return statements.filter(({ text }) => text.length <= maxClaimLength && countWords(text) >= 3 && !notProse.test(text))
}

/** Puts a title or heading before a statement that does not name it. */
export function labelled<T extends SourcedClaim>(statement: T, label: string): T {
  const named = shareIn(concepts(label), concepts(statement.text)) >= 0.5
  if (named || concepts(label).size === 0 || label.length > 80) return statement
  return { ...statement, text: `${capitalise(label)}: ${statement.text}` }
}

export function toClaim({ text, quote, passage }: SourcedClaim): Claim {
  return { text, quote, passage: { source: passage.source.id, index: passage.index } }
}
