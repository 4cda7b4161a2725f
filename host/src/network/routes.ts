import { isIP } from 'node:net'
import { InputError } from '@scholar-swarm/sdk'

export const defaultMeshPort = 4001

export const isLoopbackHost = (host: string) =>
  host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'))

/** A host that other machines can be told to dial. */
export function parseHost(flag: string, host: string): string {
  const isName = /^(?=.*[a-z])[a-z\d]([a-z\d.-]{0,200}[a-z\d])?$/i.test(host)
  if ((isIP(host) || isName) && host !== '0.0.0.0' && host !== '::') return host.toLowerCase()
  throw new InputError(`${flag} ${host} is not an address that another machine could dial.`, {
    fix: "Give this machine's name or IP address, with no port, such as 192.168.1.20.",
  })
}

/** The multiaddr of a TCP port. */
export function routeTo(host: string, port: number): string {
  return `/${isIP(host) ? `ip${isIP(host)}` : 'dns4'}/${host}/tcp/${port}`
}

export function portOf(route: string | undefined): number | undefined {
  return Number(/\/tcp\/(\d+)/.exec(route ?? '')?.[1]) || undefined
}
