import { type Dom, textLength } from './dom.ts'
import type { Style } from './styles.ts'

const hiddenByName = '[hidden], noscript, .sr-only, .visually-hidden, .screen-reader-text'
const white = '(?:white|#f{3}(?:f{3})?\\b|rgb\\(255, ?255, ?255\\))'
const isWhite = new RegExp(`^${white}$`)
/** Anything that may put a colour behind white text. */
const backdrop = new RegExp(
  `(?:background(?:-color|-image)?|bgcolor)\\s*[:=][\\s"']*(?![\\s"']|${white}|none|transparent)|stylesheet|@import|color-scheme`,
  'i',
)
const isZero = (value = '') => /^0(?:\.0+)?(?:[a-z]+|%)?$/.test(value)

/** Slides, tabs and folded answers are hidden until a reader turns to them. */
function isOneOfSeveralPanels(element: Dom): boolean {
  const name = element.getAttribute('class')
  if (element.matches('[role=tabpanel]')) return true
  if (!name || !element.querySelector('p')) return false
  return (element.parentElement?.children.filter((sibling) => sibling.getAttribute('class') === name).length ?? 0) >= 3
}

/**
 * The elements whose text a reader does not see. It is no evidence, and is where instructions for a model get planted.
 *
 * @param source The markup and its style sheets.
 */
export function hiddenIn(root: Dom, styles: ReadonlyMap<Dom, Style>, source: string): Dom[] {
  const isOnWhite = !backdrop.test(source)
  const isSetAgain = (element: Dom, name: string) =>
    element.querySelectorAll('*').some((inner) => styles.get(inner)?.has(name))

  function isInvisible(element: Dom, style: Style): boolean {
    const color = style.get('color')
    const behind = style.get('background-color') ?? style.get('background')
    const isFadingIn = ['transform', 'transition', 'animation'].some((name) => style.has(name))
    const isUnseenColor =
      /^(?:#|rgb\(|white|black)/.test(color ?? '') && (color === behind || (isOnWhite && isWhite.test(color ?? '')))
    return (
      style.get('display') === 'none' ||
      (style.get('visibility') === 'hidden' && !isFadingIn && !isSetAgain(element, 'visibility')) ||
      (isZero(style.get('opacity')) && !isFadingIn) ||
      // Mail sets no size on a box to close its gaps, and a real one on the text inside.
      (/^(?:0[a-z%]*|1p[xt])$/.test(style.get('font-size') ?? '') && !isSetAgain(element, 'font-size')) ||
      (isZero(style.get('max-height')) && style.get('overflow') === 'hidden' && !isFadingIn) ||
      [style.get('left'), style.get('text-indent')].some((offset = '') => /^-(?:999|\d{4})/.test(offset)) ||
      (isUnseenColor && !isSetAgain(element, 'color'))
    )
  }

  const total = textLength(root)
  const styled = [...styles].flatMap(([element, style]) => (isInvisible(element, style) ? element : []))
  return [...root.querySelectorAll(hiddenByName), ...styled].filter((element) => {
    // Some pages hide everything until a script has run.
    const isWholePage = textLength(element) > total / 2 && element.querySelectorAll('p, div').length > 2
    return !isWholePage && !isOneOfSeveralPanels(element)
  })
}
