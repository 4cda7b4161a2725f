// The agents that a home's owner has chosen to trust. An address is a key, so the choice holds on every network.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { z } from 'zod'
import { addressSchema } from '../config/network.ts'
import { replaceFile } from '../home/files.ts'
import { homeFolder } from '../home/folders.ts'
import type { Membership } from './membership.ts'

const maxTrusted = 1000

const trustSchema = z.object({ version: z.literal(1), agents: z.array(addressSchema).max(maxTrusted) })

const trustPath = () => join(homeFolder(), 'trusted.json')

export function trustedAgents(): Address[] {
  const path = trustPath()
  try {
    return existsSync(path) ? trustSchema.parse(JSON.parse(readFileSync(path, 'utf8'))).agents : []
  } catch {
    throw new InputError(`${path} cannot be read, is damaged, or was written by a later release.`, {
      fix: 'Restore it, or delete it and choose again with: scholar-swarm trust ADDRESS',
    })
  }
}

function remember(agents: Address[]): void {
  replaceFile(trustPath(), `${JSON.stringify({ version: 1, agents }, null, 2)}\n`, 0o600)
}

export function trust(agents: readonly Address[]): void {
  const all = [...new Set([...trustedAgents(), ...agents])]
  if (all.length > maxTrusted) {
    throw new InputError(`A home can trust at most ${maxTrusted} agents.`, {
      fix: 'Take some off the list first: scholar-swarm trust --remove ADDRESS',
    })
  }
  remember(all)
}

export function distrust(agents: readonly Address[]): void {
  const before = trustedAgents()
  // A mistyped address must not pass for an agent that has been shut out.
  const unknown = agents.find((agent) => !before.includes(agent))
  if (unknown) {
    throw new InputError(`${unknown} is not among the trusted agents, so nothing has been changed.`, {
      fix: '`scholar-swarm trust` lists them.',
    })
  }
  remember(before.filter((agent) => !agents.includes(agent)))
}

/** The chosen agents and the home's own nodes. It is read afresh, so a running gateway or node needs no restart. */
export function trustedBy({ keys, names }: Pick<Membership, 'keys' | 'names'>): Address[] {
  const nodes = names().filter((name) => /^(planner|researcher|critic|synthesizer)(-|$)/.test(name))
  return [...trustedAgents(), ...nodes.map(keys.address)]
}
