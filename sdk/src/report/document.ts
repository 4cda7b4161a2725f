// A bounty's report, as blocks.
import {
  aside,
  type Block,
  cite,
  type Document,
  fact,
  group,
  heading,
  type Item,
  joined,
  type Line,
  line,
  list,
  paragraph,
  type Span,
  section,
  strong,
} from './blocks.ts'
import {
  asOf,
  type Citation,
  type CitedSentence,
  countsOf,
  datesOf,
  linkOf,
  type Outline,
  outlineOf,
  placeOf,
  plainLine,
  reliedOnSnapshot,
} from './outline.ts'
import type { Findings, ResultClaim } from './result.ts'

type Source = ResultClaim['source']

const marksOf = (citations: Citation[]) => cite(...citations.map(({ mark }) => mark))

function sentenceOf({ text, citations, inference, sources }: CitedSentence): Line {
  const remarks = joined([inference && 'inference', sources > 1 && line`${fact(sources)} sources`], ', ')
  return line`${fact(text)}${marksOf(citations)}${remarks.length > 0 && line` ${aside('(', remarks, ')')}`}`
}

function titleOf(source: Source): Span {
  const [href, title] = [linkOf(source), fact(source.title || source.id)]
  return href ? { type: 'link', href, text: [title] } : title
}

const pathOf = (source: Source) => !linkOf(source) && fact(source.uri || source.id)

function bodyOf({ ask, caveat, sections }: Outline): Block[] {
  const opening: Block[] = ask ? [{ type: 'paragraph', look: 'headline', text: [ask.headline] }] : []
  if (ask) opening.push(paragraph(ask.remarks.join(' ')))
  if (caveat) opening.push({ type: 'paragraph', look: 'caveat', text: [caveat] })
  return [
    ...opening,
    ...sections.flatMap(({ heading: aspect, paragraphs }) => {
      const blocks = paragraphs.map((sentences) => paragraph(joined(sentences.map(sentenceOf), ' ')))
      return aspect ? [heading(2, fact(aspect)), ...blocks] : group('answer', blocks)
    }),
  ]
}

function disagreementOf({ older, newer, superseded }: Outline['disagreements'][number]): Item {
  const side = ({ mark, claim }: Citation) =>
    line`${fact(claim.source.title)} (${asOf(claim) ?? 'undated'}): “${fact(claim.quote)}”${cite(mark)}`
  return {
    text: line`${superseded && 'Newer: '}${side(newer)}`,
    items: [{ text: line`${superseded ? 'Superseded' : 'But'}: ${side(older)}` }],
  }
}

function sourceOf({ source, citations }: Outline['sources'][number], { report }: Findings): Block[] {
  const isQuotedAbove = ({ id, quote }: ResultClaim) =>
    report.sentences.some(({ claims, text }) => claims.includes(id) && plainLine(text).includes(plainLine(quote)))
  const itemOf = ({ mark, claim }: Citation) => {
    const place = placeOf(claim)
    const quote = isQuotedAbove(claim) ? 'quoted word for word' : line`“${fact(claim.quote)}”`
    const remarks = [
      claim.votes.panel > 1 && countsOf(claim),
      reliedOnSnapshot(claim) && "checked against the librarian's signed copy",
    ].filter(Boolean)
    return line`${cite(mark)} ${place && `${place}: `}${quote}${remarks.length > 0 && ` (${remarks.join('; ')})`}`
  }
  const about = joined([source.title !== '' && pathOf(source), datesOf(source)], ', ')
  return [paragraph(strong(titleOf(source)), about.length > 0 && line` (${about})`), ...list(citations.map(itemOf))]
}

/** The quote in its passage, and how each critic voted. */
function noteOf({ mark, claim }: Citation): Document['notes'][number] {
  const { text = claim.quote, start = 0, end = text.length } = claim.context ?? {}
  const quote: Span = { type: 'mark', text: [fact(text.slice(start, end))] }
  const remarks = [
    line`Found by researcher ${fact(claim.researcher.slice(0, 10))}. Votes: ${countsOf(claim)}.`,
    ...claim.votes.ballots.map(
      ({ critic, vote, reason }) => line`Critic ${fact(critic.slice(0, 10))} voted ${fact(vote)}. ${fact(reason)}`,
    ),
  ]
  if (reliedOnSnapshot(claim))
    remarks.push([
      "The source had changed or was out of reach, so the quote was checked against the librarian's signed copy.",
    ])
  const blocks: Block[] = [
    heading(3, titleOf(claim.source)),
    paragraph(aside(joined([placeOf(claim), pathOf(claim.source), datesOf(claim.source)], ' · '))),
    { type: 'quote', text: [fact(text.slice(0, start)), quote, fact(text.slice(end))] },
    ...remarks.map((remark) => paragraph(aside(remark))),
  ]
  return { mark, blocks }
}

export function documentOf(result: Findings): Document {
  const outline = outlineOf(result)
  const answers = (outline.ask?.answers ?? []).map(({ text, citations }) => line`${text}${marksOf(citations)}`)
  const rejected = outline.rejected.map(
    ({ text, source, reason }) => line`“${fact(text)}” (${fact(source.title)}). ${fact(reason)}`,
  )
  const notices = result.notices.map(({ subject, message }) => line`${fact(subject)}: ${fact(message)}`)
  const blocks = [
    ...bodyOf(outline),
    ...section('The panel', list(answers)),
    ...section('Not established', list(result.report.notEstablished.map((aspect) => [fact(aspect)]))),
    ...section('Where sources disagree', list(outline.disagreements.map(disagreementOf))),
    ...group('appendix', [
      ...section('Rejected', list([...rejected, ...outline.withheld.map((remark) => [remark])])),
      ...section('Left out', list(notices)),
      ...section(
        'Sources',
        outline.sources.flatMap((source) => sourceOf(source, result)),
      ),
    ]),
    ...group('footer', [
      paragraph(outline.method.join(' ')),
      { type: 'details', summary: ['Bounty'], blocks: [paragraph(fact(result.bounty))] },
    ]),
  ]
  const notes = outline.sources.flatMap(({ citations }) => citations.map(noteOf))
  return { title: result.question, language: result.language, blocks, notes }
}
