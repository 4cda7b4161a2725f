import { stem } from './terms.ts'

/** On each line, every word before the bar is an opposite of every word after it. */
const poles = `
  more higher greater larger bigger above | less fewer lower smaller below
  most highest greatest largest biggest maximum | least fewest lowest smallest minimum
  high large big | low small
  increase rise rose risen raise grow grew grown growth gain | decrease fall fell fallen drop decline reduce reduction shrink shrank
  before earlier | after later
  first earliest | last latest
  best better improve | worst worse worsen
  win won victory | lose lost
  succeed success successful | fail failure
  accept approve allow permit support | reject ban forbid prohibit oppose
  cheap cheaper cheapest | expensive costly dearer
  fast faster fastest quickly | slow slower slowest slowly
  long longer longest | short shorter shortest
  old older oldest | young younger youngest newer newest
  strong stronger strongest | weak weaker weakest
  hot hotter warm warmer | cold colder cooler
  always often usually frequently | rarely seldom
  all every | few some
  open | close
  buy bought import | sell sold export
  include | exclude
  north northern | south southern
  east eastern | west western
  positive | negative
  majority | minority
  true | false
  safe | dangerous`

const sides = poles
  .trim()
  .split('\n')
  .map((line) => line.split('|').map((side) => new Set(side.trim().split(' ').map(stem))))

/** Whether one word reverses another, as "fell" does "rose" and "unsafe" does "safe". */
export function areOpposites(first: string, second: string): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()]
  const reverses = (word: string, root: string) =>
    root.length > 3 &&
    word.endsWith(root) &&
    /^(?:un|non|dis|i[nmlr](?!flamm|valu|habit|to|side|put|port|form|deed))/.test(word) &&
    /^(?:un|non|dis|i[nmlr])$/.test(word.slice(0, -root.length))
  if (reverses(a, b) || reverses(b, a)) return true
  return sides.some(
    ([up, down]) => (up?.has(stem(a)) && down?.has(stem(b))) || (up?.has(stem(b)) && down?.has(stem(a))),
  )
}
