import { distrust, parseAddress, trust, trustedAgents } from '@scholar-swarm/host'
import { InputError } from '@scholar-swarm/sdk'

export function chooseTrusted(given: string[], { remove, json }: { remove?: boolean; json?: boolean }) {
  const agents = given.flatMap((value) => value.split(',')).map((value) => parseAddress('trust', value))
  if (remove && agents.length === 0)
    throw new InputError('--remove needs the address of an agent.', { fix: '`scholar-swarm trust` lists them.' })
  if (remove) distrust(agents)
  else if (agents.length > 0) trust(agents)

  const trusted = trustedAgents()
  if (json) return console.log(JSON.stringify({ trusted }))
  console.error(
    trusted.length > 0
      ? "On a network, this home's own nodes and these agents may be hired to read your documents:"
      : "On a network, only this home's own nodes may be hired to read your documents. To add others: scholar-swarm trust ADDRESS...",
  )
  for (const agent of trusted) console.log(agent)
}
