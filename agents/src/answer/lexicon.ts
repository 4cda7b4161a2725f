// What the rules know of English words. Each list is matched by concept, so one form of a word stands for all.
import { areOpposites } from '../critic/opposites.ts'
import { conceptOf } from '../text/concepts.ts'

const irregular = new Map(
  `became:become came:come gave:give given:give took:take taken:take fell:fall fallen:fall rose:rise risen:rise
  drove:drive driven:drive flew:fly flown:fly met:meet sent:send spent:spend stood:stand struck:strike sank:sink
  sunk:sink understood:understand knew:know known:know drew:draw drawn:draw burnt:burn got:get left:leave spoke:speak
  spoken:speak beaten:beat brought:bring overtook:overtake overtaken:overtake shrank:shrink ate:eat eaten:eat
  standardised:standardize lit:lit hit:hit shut:shut set:set put:put began:begin begun:begin built:build made:make
  sold:sell bought:buy won:win lost:lose held:hold led:lead wrote:write written:write grew:grow grown:grow ran:run
  kept:keep paid:pay born:born found:found chose:choose chosen:choose went:go taught:teach sang:sing said:say added:add dug:dig drank:drink threw:throw caught:catch fought:fight broke:break told:tell saw:see`
    .split(/\s+/)
    .map((pair) => [pair.split(':')[0] ?? '', pair.split(':')[1] ?? '']),
)

export const keyOf = (word: string) => conceptOf(irregular.get(word) ?? word)
export const keysOf = (list: string) => new Set(list.trim().split(/\s+/).map(keyOf))
const groupsOf = (list: string) => list.trim().split(/[|\n]/).map(keysOf)
export const isPast = (word: string) => irregular.has(word) || /^[a-z]{2,}[^e]ed$|^(?:used|agreed)$/.test(word)

/** Words that may stand for each other. A word may be in several groups. */
const synonyms = groupsOf(`
  build erect complete finish | invent inventor create develop devise conceive build | create make | discover discovery find
  establish create form start | begin open launch commence inaugurate |  introduce launch release
  produce generate supply provide deliver output yield make | emit release produce | emit discharge
  win receive award earn | close shut cease decommission discontinue | end finish stop cease | pass enact adopt approve
  use employ utilize | use consume consumption | need require depend rely | contain include comprise consist compose make
  harm damage hurt harmful | rise increase grow climb | fall decrease drop decline reduce shrink | add install
  surpass overtake eclipse exceed | beat defeat win | eat feed | attend attract visit | work employ | hold contain store | allow permit | ban forbid prohibit | kill die fatality
  tall height high | long length | deep depth | wide width | weigh weight heavy mass | far distance | fast speed
  cost price expensive costly | old age | world global globally worldwide | annual annually yearly | big size
  people person employee worker staff job | people resident inhabitant population live | employ employee staff workforce
  country nation | company firm corporation manufacturer | plant station facility | city town | law act statute
  accident disaster | electricity electric electrical power | source resource | danger risk | night nighttime
  headquarters headquartered based | revenue turnover sales | link connect | show demonstrate | test trial
  main mostly mainly primarily primary principal principally predominantly largely | vary intermittent | car vehicle`)

/** No thing is two of a group at once. */
const kinds = `
  fossil renewable | igneous sedimentary metamorphic | solid liquid gas gaseous | anode cathode | fission fusion
  alternating direct | onshore offshore | mammal bird fish reptile amphibian insect | acid alkali | odd even
  red orange yellow green blue purple brown black white grey | male female | public private | vertical horizontal
  spring summer autumn winter | day night | urban rural | natural artificial synthetic | mandatory optional voluntary
  physics chemistry medicine literature peace economics | constant variable | heavy light | profit loss | primary secondary
  french german british italian spanish dutch swedish danish swiss russian chinese japanese indian american canadian
  steel wood stone concrete brick glass plastic aluminium`
const exclusive = groupsOf(kinds)

/** The kinds that a thing cannot be if it is of this one. */
export function alternativesTo(key: string): string[] {
  const groups = kinds.split(/[|\n]/).map((group) => group.trim().split(' '))
  return groups
    .filter((group) => group.some((word) => keyOf(word) === key))
    .flat()
    .filter((word) => keyOf(word) !== key)
}

const share = (groups: Set<string>[], a: string, b: string) => groups.some((group) => group.has(a) && group.has(b))
export const areSynonyms = (a: string, b: string) => a === b || share(synonyms, a, b)

type Word = { key: string; text: string }
export const areAntonyms = (a: Word, b: Word) => !areSynonyms(a.key, b.key) && areOpposites(a.text, b.text)
export const areExclusive = (a: Word, b: Word) => a.key !== b.key && share(exclusive, a.key, b.key)

/** A source can say what a question asks without any of these. */
export const lightWords = keysOf(`
  happen occur take place located situated lie consider regard classify know call name type kind sort true
  really actually ever get able total overall amount number value approximately roughly exactly year one thing
  come go exist currently usually typically generally normally often still already become option answer example
  component constituent ingredient`)

/** The words that end a name and say what it names. */
export const nameEndings = keysOf(`
  dam bridge plant station power nuclear river lake mountain mount island tower building street project farm park
  company corporation corp inc ltd group university institute college school hospital museum library act agency festival`)

/** What happens to a thing only once, so that another date or doer rules out the one that was asked about. */
export const singleEvents = keysOf(`
  open build complete finish invent inventor create discover establish begin originate launch introduce born die
  close end enact adopt pass sign publish write design compose paint direct acquire merge accident disaster patent
  commission inaugurate demolish destroy sink surpass overtake coin headquarters headquartered capital
  beat defeat native form stop cease discontinue`)

/** Verbs that are seldom nouns, and those that often are. */
export const plainVerbs = keysOf(`
  contain require emit generate provide include consist allow depend rely become happen occur originate invent discover
  establish create develop receive exceed surpass consume employ operate convert begin build make take give come get
  understand know win lose sell buy add adopt own hold weigh carry connect serve reach remain die write grow enable
  absorb prevent reduce replace belong eat live lie locate deliver publish acquire approve reject accept expire apply beat defeat dig`)
export const nounVerbs = keysOf(`
  use supply produce cause cost open close start end need increase decrease rise fall drop decline harm damage store
  work run pass test light release export import lead cover support offer measure stand flow cross span last pay
  design launch change burn account charge employ help improve affect play pollute kill mean ban permit visit form feed handle attract`)

/** What follows one of these is planned, feared or merely said, and is not the source's own word. */
export const doubting =
  /^(?:may|might|could|would|should|will|if|unless|whether|perhaps|possibly|allegedly|supposedly|expect(?:s|ed)|planned|plans|propos(?:es?|ed)|predict(?:s|ed)|projected|forecasts?|hope[sd]?|aim(?:s|ed)|intend(?:s|ed)|wants?|wanted|tried|claim(?:s|ed)|contends?|argue[sd]?|believe[sd]?|thought|legend|myth|rumou?r(?:s|ed)?|den(?:y|ies|ied)|scheduled|targets?|goals?)$/

/** A word of degree, as a direction and the quality that it grades. */
export const degrees = new Map(
  `more:more greater:more higher:more larger:more bigger:more less:less fewer:less lower:less smaller:less
  most:most greatest:most highest:most largest:most biggest:most leading:most top:most
  least:least fewest:least lowest:least smallest:least
  cheaper:less:cost cheapest:least:cost costlier:more:cost taller:more:tall tallest:most:tall longer:more:long
  longest:most:long shorter:less:long shortest:least:long deeper:more:deep deepest:most:deep wider:more:wide
  widest:most:wide heavier:more:weigh heaviest:most:weigh lighter:less:weigh lightest:least:weigh faster:more:fast
  fastest:most:fast slower:less:fast slowest:least:fast older:more:old oldest:most:old younger:less:old newer:less:old
  youngest:least:old newest:least:old safer:more:safe safest:most:safe cleaner:more:clean dirtier:less:clean
  hotter:more:hot colder:less:hot stronger:more:strong weaker:less:strong better:more:good worse:less:good`
    .split(/\s+/)
    .map((entry) => {
      const [word = '', direction = '', quality] = entry.split(':')
      return [word, { direction, quality }]
    }),
)
