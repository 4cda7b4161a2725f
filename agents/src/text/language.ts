const wordsIn = (list: string) => new Set(list.split(/\s+/))

const english = wordsIn(
  'the of and is was were are to that with for by from has have had it its at his her which this not on be been they he she',
)
/** Common words of other languages in Latin letters that are no words of English. */
const foreign = wordsIn(
  `der das den dem des ein eine einen einer und ist sind nicht mit von im zu auf für wurde wurden wird hat sich auch
  le la les un une et est sont du au aux dans pour par qui que sur pas été il elle el los las una y es en del se por con fue
  de di che è della nel sono gli da em um uma não com foi os het een zijn niet werd och är att på som og er ikke
  się jest nie na w z że je ve bir bu yang dan`,
)

/**
 * The entailment model and the rules about capitals know only English. A text that is too short to tell is taken to be
 * as `otherwise` says.
 */
export function isEnglish(text: string, otherwise = true): boolean {
  const sample = text.slice(0, 4000)
  const letters = sample.match(/\p{L}/gu)?.length ?? 0
  if ((sample.match(/\p{sc=Latin}/gu)?.length ?? 0) < letters * 0.6) return false
  let lead = 0
  // Names are left out, and so is the "de" or "la" between two of their parts.
  const common = sample.replace(/(?<=\S\s)\p{Lu}[\p{L}'’]*(?: \p{Ll}{1,3}(?= \p{Lu}))?/gu, (name) =>
    / (?:de|la|le|del|da|di|du|y)$/.test(name) ? '' : name.replace(/^\S+/, ''),
  )
  for (const word of common.toLowerCase().match(/\p{L}+/gu) ?? []) {
    if (english.has(word)) lead++
    else if (foreign.has(word)) lead--
    else if (/[^a-z]/.test(word)) lead -= 0.5
  }
  return Math.abs(lead) < 1.5 ? otherwise : lead > 0
}
