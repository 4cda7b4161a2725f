// The gateway can spend money, so a request must be meant for it, come from no other site, and bear its token.
import { createHmac, hash, randomBytes, timingSafeEqual } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { join } from 'node:path'
import { createOnce, homeFolder } from '@scholar-swarm/host'
import { InputError } from '@scholar-swarm/sdk'
import type { MiddlewareHandler } from 'hono'
import { Refusal } from '../callers/refusal.ts'

/** The home's token, which outlives a restart so that links and clients keep working. */
export function loadToken(): string {
  const path = join(homeFolder(), 'gateway', 'token')
  const given = process.env.SCHOLAR_SWARM_TOKEN?.trim()
  if (!given) createOnce(path, randomBytes(24).toString('base64url'))
  const token = given || readFileSync(path, 'utf8').trim()
  if (/^[\w.~+/=-]{16,}$/.test(token)) return token
  throw new InputError(`${given ? 'SCHOLAR_SWARM_TOKEN' : path} is not a usable token.`, {
    fix: 'Give at least 16 letters and digits, or remove it to have one made.',
  })
}

/** A caller's token follows from the home's, so it too outlives a restart, and works only while `serve` names that caller. */
export function callerTokens(token: string, names: readonly string[]): Map<string, string> {
  const bad = names.find((name) => !/^[a-z\d][a-z\d_.@-]{0,63}$/.test(name))
  if (bad !== undefined)
    throw new InputError(`--caller "${bad}" is not a usable name.`, {
      fix: 'Give up to 64 small letters, digits, dots and dashes, such as alice.',
    })
  return new Map(names.map((name) => [name, createHmac('sha256', token).update(`caller ${name}`).digest('base64url')]))
}

export function parseOrigin(value: string): string {
  const url = URL.parse(value)
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin
  throw new InputError(`--origin ${value} is not an origin.`, { fix: 'Give one such as https://swarm.example.org.' })
}

/** `origins` are the names that the operator serves under. A rebound name is the only way in for another site's page. */
export function sameSite(origins: readonly string[]): MiddlewareHandler {
  const names = ['localhost', ...origins.map((origin) => new URL(origin).hostname)]
  return async (c, next) => {
    const own = URL.parse(`http://${c.req.header('host')}`)
    if (!own || !(names.includes(own.hostname) || isIP(own.hostname.replace(/^\[|\]$/g, '')))) {
      const fix = 'Use the link that `serve` printed, or start it with --origin.'
      throw new Refusal('WrongHost', 'The gateway does not answer to this host name.', fix)
    }
    const origin = c.req.header('origin')
    if (origin !== undefined && origin !== own.origin && !origins.includes(origin))
      throw new Refusal('WrongOrigin', 'Pages of other sites may not use the gateway.', "Use the gateway's own app.")
    await next()
  }
}

/** Sets `holder` to the one whose token the request bears. */
export function bearer<Holder extends { token: string }>(
  holders: readonly Holder[],
): MiddlewareHandler<{ Variables: { holder: Holder } }> {
  const digestOf = (token: string) => hash('sha256', token, 'buffer')
  return async (c, next) => {
    const [, given = ''] = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '') ?? []
    const holder = holders.find(({ token }) => timingSafeEqual(digestOf(given), digestOf(token)))
    if (!holder) {
      c.header('www-authenticate', 'Bearer')
      const fix = 'Send "Authorization: Bearer TOKEN", with the token in the link that `serve` printed.'
      throw new Refusal('Unauthorized', 'The token is missing or wrong.', fix)
    }
    c.set('holder', holder)
    await next()
  }
}

const contentPolicy = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((kind) => `${kind} 'none'`),
  "require-trusted-types-for 'script'",
].join('; ')

export const strictHeaders: MiddlewareHandler = async (c, next) => {
  await next()
  c.header('content-security-policy', contentPolicy)
  c.header('x-content-type-options', 'nosniff')
  c.header('referrer-policy', 'no-referrer')
  c.header('cross-origin-resource-policy', 'same-origin')
  if (!c.res.headers.has('cache-control')) c.header('cache-control', 'no-store')
}
