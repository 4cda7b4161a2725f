import { contentWords, remembering, stem } from './terms.ts'

/** Words that a stemmer keeps apart, though a question may use one where its source uses another. */
const families = `
  store storage | pay paid payment payout | write wrote written writer author | buy bought purchase acquire acquisition
  sell sold sale | born birth birthplace birthday | die died death | win won winner | build built construct
  make made maker | begin began begun start | hold held | lead led leader | sing sang sung singer | choose chose chosen
  teach taught teacher | grow grew grown growth | find found | lose lost loss | fail failure | run ran | keep kept | go goes gone went | lying liar
  spouse wife husband marry marriage | sibling brother sister | child children son daughter | film movie
  produce producer production | direct director | create creator | establish founder founded founding
  actor actress star starred starring cast | emit emission | hydro hydropower hydroelectric hydroelectricity
  photovoltaic pv | energy power | subsidy subsidize | car automobile | big large largest biggest | danger dangerous hazard | decide decision
  verify verification | analyse analyze analysis | vary variable variability | controversy controversial`

const american = (word: string) =>
  word
    .replace(/(?<=...[iy])s(?=(?:e[ds]?|ing|ations?)$)/, 'z')
    .replace(/(?<=...)our(?=s?$)|(?<=...[tb])re(?=s?$)/, (end) => (end === 're' ? 'er' : 'or'))

/** Words that a stemmer runs together with another: a researcher is not research, nor a critic critical. */
const distinct = /^(researcher|critic|universe|organ|general|executive|officer)s?$/

const heads = new Map<string, string>()
for (const family of families.split(/[|\n]/)) {
  const [head, ...others] = (family.match(/\S+/g) ?? []).map((word) => stem(american(word)))
  if (head) for (const other of others) heads.set(other, head)
}

/** What a word is matched by: its stem, or that of the first word of its family. */
export const conceptOf = remembering(50_000, (word) => {
  const root = distinct.test(word) ? `=${word.replace(/s$/, '')}` : stem(american(word))
  return heads.get(root) ?? root
})

/** The concepts of a text's content words, in order of first use. */
export const concepts = remembering(4000, (text): ReadonlySet<string> => new Set(contentWords(text).map(conceptOf)))
