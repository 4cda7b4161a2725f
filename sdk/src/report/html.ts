import {
  asOf,
  type Citation,
  type CitedSentence,
  countsOf,
  datesOf,
  linkOf,
  outlineOf,
  placeOf,
  plainLine,
  reliedOnSnapshot,
} from './outline.ts'
import type { Findings, ResultClaim } from './result.ts'
import { style } from './style.ts'

export function escapeHtml(raw: string): string {
  return raw.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(/[^\P{Cc}\n]/gu, ' ')
}

const text = (raw: string) => escapeHtml(plainLine(raw))

function cite({ mark }: Citation): string {
  return `<button class="cite" popovertarget="quote-${mark}" aria-label="Show quote ${mark}">${mark}</button>`
}

function sentence({ text: words, citations, inference, sources }: CitedSentence): string {
  const remarks = [inference && 'inference', sources > 1 && `${sources} sources`].filter(Boolean).join(', ')
  return `${text(words)}${citations.map(cite).join('')}${remarks && ` <small>(${remarks})</small>`}`
}

function sourceHeading(source: ResultClaim['source'], place = ''): string {
  const link = linkOf(source)
  const title = text(source.title || source.id)
  const facts = [place, !link && (source.uri || source.id), datesOf(source)].filter(Boolean).join(' · ')
  return `<h3 dir="auto">${link ? `<a href="${escapeHtml(link)}" rel="noreferrer">${title}</a>` : title}</h3><small>${text(facts)}</small>`
}

/** The quote in its passage, and how each critic voted. A popover needs no script. */
function popover({ mark, claim }: Citation): string {
  const { text: passage = claim.quote, start = 0, end = passage.length } = claim.context ?? {}
  const ballots = claim.votes.ballots.map(
    ({ critic, vote, reason }) => `<br>Critic ${critic.slice(0, 10)} voted ${vote}. ${text(reason)}`,
  )
  const snapshot = reliedOnSnapshot(claim)
    ? "<br>The source had changed or was out of reach, so the quote was checked against the librarian's signed copy."
    : ''
  return [
    `<div popover id="quote-${mark}">`,
    `<button class="close" popovertarget="quote-${mark}" popovertargetaction="hide">Close</button>`,
    sourceHeading(claim.source, placeOf(claim)),
    `<blockquote dir="auto">${escapeHtml(passage.slice(0, start))}<mark>${escapeHtml(passage.slice(start, end))}</mark>${escapeHtml(passage.slice(end))}</blockquote>`,
    `<small>Found by researcher ${claim.researcher.slice(0, 10)}. Votes: ${countsOf(claim)}.${ballots.join('')}${snapshot}</small>`,
    '</div>',
  ].join('')
}

function section(heading: string, items: string[]): string {
  return items.length > 0
    ? `<h2>${heading}</h2>\n<ul>\n${items.map((item) => `<li dir="auto">${item}</li>`).join('\n')}\n</ul>`
    : ''
}

/** A page that loads nothing and runs nothing. */
export function renderHtml(result: Findings): string {
  const outline = outlineOf(result)
  const side = (citation: Citation) => {
    const { source, quote } = citation.claim
    return `${text(source.title)} (${asOf(citation.claim) ?? 'undated'}): “${text(quote)}”${cite(citation)}`
  }
  const quoteItem = (citation: Citation) => {
    const place = placeOf(citation.claim)
    return `<li dir="auto">${cite(citation)} “${text(citation.claim.quote)}”${place && ` <small>${text(place)}</small>`}</li>`
  }
  const lines = [
    '<!doctype html>',
    `<html lang="${text(result.language)}">`,
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${text(result.question)}</title>`,
    `<style>${style}</style>`,
    '<main>',
    `<h1 dir="auto">${text(result.question)}</h1>`,
    outline.ask
      ? `<p class="headline" dir="auto">${text(outline.ask.headline)}</p>\n<p>${outline.ask.remarks.join(' ')}</p>`
      : '',
    outline.caveat ? `<p class="caveat">${outline.caveat}</p>` : '',
    ...outline.sections.map(({ heading, paragraphs }) => {
      const body = paragraphs.map((sentences) => `<p dir="auto">${sentences.map(sentence).join(' ')}</p>`).join('\n')
      return heading ? `<h2 dir="auto">${text(heading)}</h2>\n${body}` : `<div class="answer">${body}</div>`
    }),
    section(
      'The panel',
      (outline.ask?.answers ?? []).map((each) => `${text(each.text)}${each.citations.map(cite).join('')}`),
    ),
    section('Not established', result.report.notEstablished.map(text)),
    section(
      'Where sources disagree',
      outline.disagreements.map(
        ({ older, newer, superseded }) =>
          `${superseded ? '<b>Newer:</b> ' : ''}${side(newer)}<br><b>${superseded ? 'Superseded' : 'But'}:</b> ${side(older)}`,
      ),
    ),
    '<div class="apparatus">',
    section('Rejected', [
      ...outline.rejected.map(
        (claim) => `“${text(claim.text)}” <small>${text(claim.source.title)}. ${text(claim.reason)}</small>`,
      ),
      ...outline.withheld,
    ]),
    section(
      'Left out',
      result.notices.map(({ subject, message }) => `${text(subject)}: ${text(message)}`),
    ),
    outline.sources.length > 0 ? '<h2>Sources</h2>' : '',
    ...outline.sources.map(
      ({ source, citations }) =>
        `${sourceHeading(source)}\n<ul class="quotes">\n${citations.map(quoteItem).join('\n')}\n</ul>`,
    ),
    '</div>',
    `<footer><p>${outline.method.join(' ')}</p><p>Bounty ${result.bounty}</p></footer>`,
    ...outline.sources.flatMap(({ citations }) => citations.map(popover)),
    '</main>',
    '</html>',
  ]
  return `${lines.filter(Boolean).join('\n')}\n`
}
