/** Something that can be asked of any subject, and that sources seldom discuss in the asker's words. */
export type Facet = {
  /** The words that ask for it. */
  named: RegExp
  /** The words that sources use for it. */
  cue: RegExp
  /** Added to a search. The first word also stands for the facet when a ranking model is asked. */
  search: string
}

/** Each pattern is a list of whole words, where `*` stands for any ending and `_` for a space. */
function anyOf(list: string): RegExp {
  const each = list.trim().split(/\s+/).join('|').replaceAll('*', String.raw`\w*`).replaceAll('_', ' ')
  return new RegExp(String.raw`\b(?:${each})(?!\w)`, 'gi')
}

const facet = (named: string, cue: string, search: string): Facet => ({ named: anyOf(named), cue: anyOf(cue), search })

const facets: readonly Facet[] = [
  facet(
    `limits? limitations? limiting drawbacks? disadvantages? downsides? weakness* cons challenges? problems? obstacles?
    barriers? constraints? shortcomings? holds?_back trade-?offs?`,
    `limit* drawbacks? disadvantages? downsides? weakness* challeng* problem* obstacles? barriers? constrain* difficult*
    expensive costly (?:high|higher)_(?:\\w+_)?costs? loss(?:es)? lose[s]? lost degrad* inefficien* cannot unable lack*
    only_(?:about|be|if|when|where|in) (?:low|lower|poor|short|shorter)_(?:\\w+_)?(?:efficiency|density|life*|capacity)
    scarc* shortages? suffer* hazard* risks? requires? depends?_on not_(?:yet|been|suit*|always) less_efficient concerns?`,
    'disadvantages limited cost losses efficiency requires',
  ),
  facet(
    'advantages? benefits? strengths? pros upsides? merits?',
    `advantage* benefi* cheap* (?:low|lower)_(?:\\w+_)?costs? improv* efficient reliab* flexib* saves? savings? enabl*
    reduc* better quickly useful valuable`,
    'advantages benefits low cost reduces',
  ),
  facet(
    'costs? prices? pricing economics expensive cheap* affordab*',
    'costs? costly pric* econom* expensive cheap* capital subsid* invest* USD dollars? euros? cents?',
    'cost price economics',
  ),
  facet(
    'safe safer safety risks? risky dangers? dangerous hazards?',
    'safe* unsafe risks? danger* hazard* accidents? deaths? fatal* fires? explo[ds]* toxic* injur* leak* flammab* failures?',
    'safety risk accidents deaths hazard',
  ),
  facet(
    'environment* ecolog*',
    `environment* ecolog* ecosystems? emissions? emit* pollut* greenhouse habitats? wildlife land_use contaminat* climate
    biodiversity birds fish footprint`,
    'environmental impact emissions pollution habitat',
  ),
  facet(
    'health',
    'health* diseases? deaths? illness* cancer* lungs? asthma mortality toxic* poison* respiratory',
    'health deaths disease',
  ),
  facet(
    'history historical* origins? evolved?',
    'history historical* origin* first earliest invent* began pioneer* century 1[5-9]\\d\\ds?',
    'history first invented',
  ),
  facet(
    'future outlook prospects?',
    'future outlook prospects? expect* forecast* projected projections? predict* planned by_20[3-9]\\d potential',
    'future forecast expected projected',
  ),
  facet(
    'lifespans? lifetimes? longevity durability',
    'lifespans? lifetimes? life longevity durab* cycles degrad* lasts? lasting ag(?:e|ing)',
    'lifespan lifetime cycles degradation',
  ),
  facet(
    'controvers* criticisms? criticised criticized debated? objections? opposition',
    'controvers* critici* critics debat* oppos* opponents argu* object(?:s|ed|ions?) disput* unfair* concerns? claims?',
    'controversy criticism opponents argue',
  ),
  facet(
    'cheat* fraud* abus* misbehav* dishonest* safeguards? collu[ds]*',
    `cheat* fraud* abus* dishonest* honest* collu[ds]* cannot never nobody no_(?:one|key) refus* majority audit* verif*
    trust* either_verdict penal* forfeit*`,
    'safeguards cannot never majority audit trust',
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

/** How many different cues of a facet a text has. */
export function countCues({ cue }: Facet, text: string): number {
  return new Set(text.toLowerCase().match(cue)).size
}
