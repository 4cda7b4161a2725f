// The little of CSS that changes what a text says: what is hidden, struck out, raised, or set on a line of its own.
import type { CssRule, Dom } from './dom.ts'

export type Style = Map<string, string>

const declaration =
  /(?:^|;)\s*(display|visibility|opacity|trans(?:form|ition)|animation|font-(?:size|family)|(?:background-)?color|background|text-decoration|vertical-align|list-style|left|text-indent|(?:max-)?height|overflow)(?:-line|-type|-name)?\s*:([^;!]*)/g
/** Tags, classes and ids. A rule that depends on a state or an attribute is passed over. */
const plainSelector = /^[\w.#\s>-]+$/

function declarationsIn(css: string): [string, string][] {
  return Array.from(css.toLowerCase().matchAll(declaration), ([, name = '', value = '']) => [name, value.trim()])
}

/** What shows on a screen of some size is seen, so of a conditional rule only that counts. */
function* flattened(rules: Iterable<CssRule>, isConditional = false): Generator<[string, [string, string][], boolean]> {
  for (const { selectorText, style, conditionText = '', cssRules } of rules) {
    if (selectorText) {
      const all = declarationsIn(style?.cssText ?? '')
      const counts = ([name, value]: [string, string]) => !isConditional || (name === 'display' && value !== 'none')
      const kept = all.filter(counts)
      if (kept.length > 0)
        for (const selector of selectorText.split(/,(?![^(]*\))/)) yield [selector.trim(), kept, isConditional]
    } else if (cssRules && !/^print$/i.test(conditionText)) {
      yield* flattened(cssRules, isConditional || !/^(?:screen|all|)$/i.test(conditionText))
    }
  }
}

function keysOf(element: Dom): string[] {
  const classes = element.getAttribute('class')?.split(/\s+/) ?? []
  return [element.localName, `#${element.getAttribute('id')}`, ...classes.map((name) => `.${name}`)]
}

/** The style of each element that has one, from a document's own style sheets and its `style` attributes. */
export function stylesOf(root: Dom, rules: Iterable<CssRule>): Map<Dom, Style> {
  const elements = root.querySelectorAll('*')
  const byKey = new Map<string, Dom[]>()
  for (const element of elements) {
    for (const key of keysOf(element)) byKey.get(key)?.push(element) ?? byKey.set(key, [element])
  }
  const matched = [...flattened(rules)].flatMap(([selector, declarations, isConditional]) => {
    const keys: string[] = selector.match(/[.#]?[\w-]+/g) ?? []
    const isWellFormed = plainSelector.test(selector) && !/[.#](?![a-z_-])|>\s*(?:>|$)|^>/i.test(selector)
    if (!isWellFormed || !keys.every((key) => byKey.has(key) || key === 'body' || key === 'html')) return []
    const weight = keys.reduce((sum, key) => sum + (key.startsWith('#') ? 1e4 : key.startsWith('.') ? 100 : 1), 0)
    const targets = keys.length === 1 ? (byKey.get(selector) ?? []) : root.querySelectorAll(selector)
    return { targets, declarations, weight: isConditional ? 1e6 : weight }
  })
  const styles = new Map<Dom, Style>()
  function apply(element: Dom, declarations: readonly [string, string][]): void {
    const style = styles.get(element) ?? new Map()
    for (const [name, value] of declarations) style.set(name, value)
    styles.set(element, style)
  }
  for (const { targets, declarations } of matched.sort((a, b) => a.weight - b.weight)) {
    for (const element of targets) apply(element, declarations)
  }
  for (const element of elements) {
    const own = element.getAttribute('style')
    if (own) apply(element, declarationsIn(own))
    element.removeAttribute('style')
  }
  return styles
}
