// A poster's own librarian. It runs in the poster's process and works for nobody else.

import { existsSync, readFileSync, rmSync } from 'node:fs'
import { type Policy, startNode } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { z } from 'zod'
import { replaceFile } from '../home/files.ts'
import { homeFolder } from '../home/folders.ts'
import { noteReading } from '../home/readers.ts'
import type { Membership } from '../network/membership.ts'
import type { Screen } from '../screen/screen.ts'
import { warningLog } from '../screen/warningLog.ts'
import { openOwnSources } from '../sources/ownSources.ts'
import { type SourceFlags, sourceFlagsSchema } from '../sources/sourceFlags.ts'
import type { Sources } from '../sources/sources.ts'
import { noSources, shelves } from '../swarm/shelves.ts'
import { openPorts } from '../wiring/ports.ts'

export const librarianName = (poster: string) => `${poster}-librarian`

type Options = { member: Membership; poster: string; screen: Screen; signal: AbortSignal }

export function ownLibrarian(stack: AsyncDisposableStack, { member, poster, screen, signal }: Options) {
  const { role, shelve, has } = shelves(noSources)
  const notePath = (bounty: string) => member.pathOf(poster, `sources/${bounty}.json`)
  let running: Promise<Address> | undefined

  async function launch(): Promise<Address> {
    const log = warningLog((message) => screen.warn(`librarian: ${message}`))
    const { ports } = stack.adopt(await openPorts(member.wiring(librarianName(poster)), log), (all) => all.close())
    const own = member.keys.address(poster)
    const policy: Policy = {
      declines: (asked) => (asked.poster === own ? undefined : 'It is private.'),
      isAway: (bounty) => !has(bounty),
      onRead: (bounty, reading) => noteReading(homeFolder(), bounty, reading),
    }
    return stack.adopt(await startNode({ ...ports, role, policy, log }), (node) => node.stop()).card.address
  }

  const open = (flags: SourceFlags) => openOwnSources(stack, flags, { config: member.config, screen, signal })

  const start = () => {
    running ??= launch()
    return running
  }

  return {
    open,
    start,
    /** With `flags`, a later command can open the same sources again. */
    serve(bounty: string, sources: Sources, flags?: SourceFlags): void {
      shelve(bounty, sources)
      if (flags) replaceFile(notePath(bounty), JSON.stringify({ version: 1, ...sourceFlagsSchema.parse(flags) }), 0o600)
    },
    /** Serves an earlier command's bounty again: these sources, or else those that it was posted with, if any. */
    async resume(bounty: string, given?: Sources): Promise<void> {
      if (!given && !existsSync(notePath(bounty))) return
      const stored = sourceFlagsSchema.extend({ version: z.literal(1) })
      shelve(bounty, given ?? (await open(stored.parse(JSON.parse(readFileSync(notePath(bounty), 'utf8'))))))
      await start()
    },
    forget: (bounty: string) => rmSync(notePath(bounty), { force: true }),
  }
}
