import { allowsUrl, type DomainRules, InputError } from '@scholar-swarm/sdk'

const maxDomains = 200

export function isUrl(target: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(target)
}

/** A link that the user named, without its fragment. */
export function parseLink(text: string): URL {
  const url = URL.parse(text)
  if (url?.username || url?.password) {
    throw new InputError(`The link to ${url.host} has a user name or password in it, which every agent would see.`, {
      fix: 'Download the page and name the file.',
    })
  }
  if (!url || !/^https?:$/.test(url.protocol) || url.href.length > 2048) {
    throw new InputError(`"${text.slice(0, 200)}" is not a link that can be read.`, {
      fix: 'Give an http or https URL of at most 2,048 characters, or the path of a file.',
    })
  }
  url.hash = ''
  return url
}

/** People paste links, wildcards, capitals and lists where a host name is wanted. */
function parseHosts(values: readonly string[], flag: string): { hostname: string; port?: string }[] {
  return values
    .flatMap((value) => value.replace(/,\s*$/, '').split(','))
    .map((value) => {
      const bare = value
        .trim()
        .replace(/^https?:\/\//i, '')
        .replace(/^\*?\./, '')
      const hostname = URL.parse(`http://${bare}`)?.hostname.replace(/\.+$/, '') ?? ''
      if (bare.includes('@') || !/^(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])$/.test(hostname) || hostname.length > 253) {
        throw new InputError(`${flag} needs a host name, and "${value}" is not one.`, {
          fix: `Write it as in ${flag} example.org.`,
        })
      }
      if (/^[^/]+\/./.test(bare)) {
        throw new InputError(`${flag} applies to a whole host, and "${value}" has a path.`, {
          fix: `Write ${flag} ${hostname}.`,
        })
      }
      return { hostname, port: /:(\d+)\/?$/.exec(bare)?.[1] }
    })
}

export function parseAllowHosts(values: readonly string[]): string[] {
  return parseHosts(values, '--allow-host').map(({ hostname, port }) => (port ? `${hostname}:${port}` : hostname))
}

export function parseDomainRules(allowed: readonly string[], blocked: readonly string[]): DomainRules {
  const parse = (values: readonly string[], flag: string) => {
    // Someone who bars www.example.org means the site.
    const domains = new Set(parseHosts(values, flag).map(({ hostname }) => hostname.replace(/^www\.(?=.+\.)/, '')))
    if (domains.size <= maxDomains) return [...domains]
    throw new InputError(`${flag} names more than ${maxDomains} domains.`, {
      fix: 'Name fewer: each covers its subdomains.',
    })
  }
  const rules = { allow: parse(allowed, '--allow-domain'), block: parse(blocked, '--block-domain') }
  const both = rules.allow.find((domain) => !allowsUrl(rules, `https://${domain}`))
  if (both)
    throw new InputError(`${both} is both allowed and blocked.`, {
      fix: 'Take it out of --allow-domain or --block-domain.',
    })
  return rules
}
