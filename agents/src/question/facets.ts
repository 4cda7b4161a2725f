/** Something that can be asked of any subject, and that sources seldom discuss in the asker's words. */
export type Facet = {
  /** The words that ask for it. */
  named: RegExp
  /** Words that show a sentence to be about it, and words that only suggest so. */
  signs: RegExp
  hints: RegExp
  /** Added to a search. */
  search: string
}

/** Each pattern is a list of whole words, where `*` stands for any ending, `_` for a space and `~` for any word or none. */
function anyOf(list: string): RegExp {
  const each = list.trim().split(/\s+/).join('|').replaceAll('*', '\\w*').replaceAll('~', '(?:[\\w-]+_)?')
  return new RegExp(`\\b(?:${each.replaceAll('_', ' ')})(?!\\w)`, 'gi')
}

function facet(named: string, signs: string, hints: string, search: string): Facet {
  return { named: anyOf(named), signs: anyOf(signs), hints: anyOf(hints), search }
}

const drawbacks = facet(
  `limits? limitations? drawbacks? disadvantages? downsides? weakness* cons challenges? problems? obstacles? barriers?
  constraints? shortcomings? hold(?:s|ing)?(?=[^?]+back\\b) back(?=\\?) hinder* trade-?offs?`,
  `limited limits limitations? drawbacks? disadvantages? downsides? weakness* challeng* problem* obstacles? barriers?
  constrain* expensive costly (?:high|higher)_~costs? loss(?:es)? loses? degrad* inefficien* scarc* shortages? suffers?
  only_(?:about|around|\\d+) (?:low|lower|poor|short|shorter)_~(?:efficiency|density|life*|capacity) less_(?:efficient|flexible)
  not_(?:yet|been|suit*|viable) hazard* risks? adverse* harm* damag* depletion capital-intensive restricted difficult*
  trigger* toxic* hinder* slow(?:s|ing|ed) unreliable (?:high|higher)_~(?:risk|failure)`,
  'intermitten* cannot unable lacks? lost fail* requires? depends?_on concerns? only limit however although but',
  'disadvantages limited expensive losses efficiency risk adverse',
)

const advantages = facet(
  'advantages? benefits? strengths? pros upsides? merits?',
  `advantage* benefi* cheap* (?:low|lower|minimal)_~(?:costs?|emissions|impact) reliab* flexib* savings? competitive
  sustainable (?:high|higher)_~efficiency economical abundant clean(?:er)? constant stable renewable_(?:source|resource)
  (?:less|fewer|lower|no|minimal)_~(?:land|fuel|water|emissions|pollution|carbon|waste|maintenance) without_regard`,
  'improv* efficient saves? enabl* reduc* better quickly useful valuable renewable without',
  'advantages benefits low cost reliable',
)

export const history = facet(
  'history historical* origins? evolved?',
  'origin* first earliest invent* began pioneer* 1[5-9]\\d\\ds?',
  'history historical* century',
  'history first invented',
)

const facets: readonly Facet[] = [
  drawbacks,
  advantages,
  history,
  facet(
    'costs? prices? pricing economics expensive cheap* affordab*',
    'costs? costly prices? expensive cheap* USD dollars? euros? cents?',
    'econom* capital subsid* invest* leveli[sz]ed per_[kM]Wh',
    'cost price economics',
  ),
  facet(
    'safe safer safety risks? risky dangers? dangerous hazards?',
    'safe* unsafe risks? danger* hazard* accidents? deaths? fatal* fires? explo[ds]* toxic* injur* vulnerab* attacks?',
    'concerns? leak* flammab* failures? damag* threat*',
    'safety risk accidents deaths hazard',
  ),
  facet(
    'environment* ecolog* cleaner greener dirtier',
    `environment* ecolog* ecosystems? emissions? emit* pollut* greenhouse habitats? wildlife contaminat* biodiversity
    carbon_dioxide`,
    'land climate birds fish footprint damag* CO2',
    'environmental emissions pollution habitat',
  ),
  facet(
    'health',
    'health* diseases? deaths? illness* cancer* lungs? asthma mortality poison* respiratory',
    'toxic* exposure',
    'health deaths disease',
  ),
  facet(
    'used_for uses(?=_of|,|\\?) applications',
    'used_(?:in|for|as|to) uses applications? feedstock serves?_as employed',
    'use using deployed',
    'uses applications used',
  ),
  facet(
    'future outlook prospects?',
    'future outlook prospects? forecast* projected projections? by_20[3-9]\\d',
    'expect* predict* planned potential',
    'future forecast expected projected',
  ),
  facet(
    'lifespans? lifetimes? longevity durability how_long(?=[^?]+last\\b) last(?=\\?)',
    'lifespans? lifetimes? longevity durab* (?:cycle|service|shelf)_life \\d+_years warrant*',
    'life cycles degrad* lasts? lasting ag(?:e|ing) years',
    'lifespan lifetime cycles degradation',
  ),
  facet(
    'controvers* criticisms? criticised criticized debated? objections? opposition',
    'controvers* critici* debat* oppos* opponents argu* objections? disput* unfair*',
    'critics concerns? claims? contend* shift* burden',
    'controversy criticism opponents argue',
  ),
  facet(
    'public_(?:opinion|support|acceptance|attitudes?|perception) popularity',
    'public_(?:opinion|support|acceptance|attitudes?|perception|hostility|protest) polls? surveys? opposition protests? opponents',
    'public proponents debate controvers* popular*',
    'public opinion support opposition protest',
  ),
  facet(
    'cheat* fraud* abus* misbehav* dishonest* safeguards? collu[ds]*',
    'cheat* fraud* abus* dishonest* honest* collu[ds]* nobody no_(?:one|key) majority audit* trust* penal* forfeit* either_verdict',
    'cannot never refus* verif* only must',
    'cannot never majority audit trust',
  ),
]

/** The facets that a question asks for. */
export function facetsIn(question: string): Facet[] {
  return facets.filter(({ named }) => question.search(named) >= 0)
}

/** A question without the words that ask for facets: what is left names its subject. */
export function withoutFacets(question: string): string {
  return facets.reduce((rest, { named }) => rest.replace(named, ','), question)
}

const dispelled =
  /\b(?:without|no|zero|minimal|not a|least|few|fewer|eliminat\w+|reduc\w+|avoid\w*|offsets?|minimi[sz]\w+|address\w*|overcomes?)(?: (?!but |and |because )[\w-]+){1,6}/gi

/** How plainly a text speaks of a facet: 1 for each sign and less for each hint. "Without losses" is no drawback. */
export function countCues(facet: Facet, text: string): number {
  const said = (facet === drawbacks ? text.replace(dispelled, '') : text).toLowerCase()
  if (facet === drawbacks && facetsIn(text).includes(advantages) && !facetsIn(text).includes(drawbacks)) return 0
  return new Set(said.match(facet.signs)).size + 0.3 * Math.min(2, new Set(said.match(facet.hints)).size)
}

export const asksForDefinition = /^what (?:is|are) (?!the |\w+ing )(?!.* for\?)/i

const manners: [asked: RegExp, told: RegExp][] = [
  [
    /^why\b|\bwhat (?:causes|caused|drives|is driving|is causing|makes)\b|\b(?:causes|reasons?) (?:of|for)\b/i,
    anyOf(
      'because due_to caus* leads?_to results?_(?:from|in) driven drivers? motivat* aims?_to owing_to reasons? arises? mechanisms? factors?',
    ),
  ],
  [
    /\bhow (?:do|does|is|are|can)\b(?!.* (?:suit|fit|compare)\b)|\bhow .* works?\b/i,
    anyOf('works?_by uses? used_to consists? converts? allows? by_\\w+ing in_the_form_of through into when then'),
  ],
  [asksForDefinition, anyOf('(?:is|are)_(?:an?|the) refers_to means consists?')],
  [
    /\b(?:suits?|fits?|role|best)\b/i,
    anyOf(`used_(?:for|to|in) useful suit* largest cheap* economical efficien* flexib* seasonal* (?:long|short)-term hours
    deployed balanc* accounts_for (?:utility|large|grid)[-_]scale key important vital needed requires depends_on`),
  ],
  [/\b(?:compare|differ|than|versus|vs)\b/i, anyOf('than unlike whereas while compared contrast both')],
]

/** How far a sentence tells in the manner that a question asks, from 0 to 1.5: a cause for "why", a mechanism for "how". */
export function mannerFit(question: string, text: string): number {
  const cues = manners.flatMap(([asked, told]) => (asked.test(question) && text.match(told)) || [])
  return cues.length === 0 ? 0 : Math.min(1.5, 0.3 + 0.3 * cues.length)
}
