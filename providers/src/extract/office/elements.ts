import type { Xml } from '../xml.ts'

/** The elements directly under `parent`: those with one of the names, or all if none is given. */
export function childrenOf(parent: Xml | undefined, ...names: string[]): Xml[] {
  return (parent?.children ?? []).filter(
    (node): node is Xml => typeof node !== 'string' && (names.length === 0 || names.includes(node.name)),
  )
}

/** The element at the end of a path of names, each directly under the one before. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  let at = parent
  for (const name of path) at = at?.children.find((node): node is Xml => typeof node !== 'string' && node.name === name)
  return at
}

/** An attribute by its name without a prefix, since each program chooses its own prefixes. */
export function attribute(element: Xml | undefined, name: string): string | undefined {
  for (const key in element?.attributes) {
    if (key.endsWith(name) && (key.length === name.length || key.at(-name.length - 1) === ':'))
      return element.attributes[key]
  }
  return undefined
}

export function numberIn(element: Xml | undefined, name: string): number | undefined {
  const value = Number.parseFloat(attribute(element, name) ?? '')
  return Number.isFinite(value) ? value : undefined
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true' || value === 'on'
}

/** The `val` attribute of the element at the end of a path. */
export function valueAt(parent: Xml | undefined, ...path: string[]): string | undefined {
  return attribute(child(parent, ...path), 'val')
}

/** A switch such as `<b/>` is on unless its value says otherwise. Where it is absent, a style decides. */
export function switchAt(parent: Xml | undefined, name: string): boolean | undefined {
  const element = child(parent, name)
  return element && isTrue(attribute(element, 'val') ?? 'on')
}
