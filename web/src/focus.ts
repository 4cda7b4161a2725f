// When the element that has the focus goes, a browser gives it to nobody, and a screen reader falls silent.

type Place = { element: Element; parent: Element; before: Element | null }

function placesOf(element: Element): Place[] {
  const { parentElement: parent, previousElementSibling: before } = element
  return parent ? [{ element, parent, before }, ...placesOf(parent)] : []
}

/** What now stands where the outermost of the removed elements stood. */
function heirOf(places: readonly Place[]): Element | undefined {
  const { parent, before } = places.find((place) => place.parent.isConnected) ?? {}
  if (!parent) return undefined
  const heir = (before?.isConnected ? (before.nextElementSibling ?? before) : parent.firstElementChild) ?? parent
  // Any other button might be pressed by the same key, and do something else altogether.
  return (heir.matches('li, label') && heir.querySelector('button, input, a')) || heir
}

/** From now on, the focus of an element that is removed goes to whatever takes its place. */
export function handOnFocus(): void {
  let places: Place[] = []
  const isNowhere = () => document.activeElement === document.body
  addEventListener('focusin', ({ target }) => {
    places = target instanceof Element ? placesOf(target) : []
  })
  // A removal blurs too, and is seen before this timer runs.
  addEventListener('focusout', () => setTimeout(() => isNowhere() && places.splice(0)))
  new MutationObserver(() => {
    const heir = places[0]?.element.isConnected === false && isNowhere() && heirOf(places)
    if (!(heir instanceof HTMLElement)) return
    if (heir.tabIndex < 0) heir.tabIndex = -1
    heir.focus({ preventScroll: true })
  }).observe(document.body, { childList: true, subtree: true })
}
