import { type ComponentProps, type MouseEvent, useEffect, useRef, useSyncExternalStore } from 'react'

function subscribe(notify: () => void) {
  addEventListener('popstate', notify)
  return () => removeEventListener('popstate', notify)
}

export const useAddress = () => new URL(useSyncExternalStore(subscribe, () => location.href))

let hasNavigated = false

export function navigate(to: string, state: unknown = null): void {
  hasNavigated = true
  history.pushState(state, '', to)
  dispatchEvent(new PopStateEvent('popstate'))
  scrollTo(0, 0)
}

export function Link({ href, onClick, ...rest }: ComponentProps<'a'> & { href: string }) {
  function follow(event: MouseEvent<HTMLAnchorElement>) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return
    event.preventDefault()
    onClick?.(event)
    navigate(href)
  }
  return <a href={href} onClick={follow} {...rest} />
}

/** A page's heading. It names the tab, and takes the focus after a move within the app, as a new page would. */
export function Title({ children, className }: { children: string; className?: string }) {
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => {
    document.title = `${children.slice(0, 80)} · Scholar Swarm`
    if (hasNavigated) heading.current?.focus({ preventScroll: true })
  }, [children])
  return (
    <h1 ref={heading} tabIndex={-1} className={className} dir="auto">
      {children}
    </h1>
  )
}
