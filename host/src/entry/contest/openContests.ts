import { errorOf, openChannel } from '../channel.ts'
import type { ContestOptions, Contests } from './contests.ts'

/**
 * The contests of a home. Warnings go to stderr.
 *
 * @example
 * const contests = await openContests()
 * await contests.enter(id, 'proposal.md')
 * await contests.close()
 */
export async function openContests(options: ContestOptions = {}): Promise<Contests> {
  const { send, close } = openChannel<{ method: string; args: unknown[] }, { type: 'done'; value: never }>(
    new URL('./contests.process.ts', import.meta.url),
    options.home,
  )
  const remote =
    (method: keyof Contests | 'open') =>
    (...given: unknown[]) =>
      new Promise<never>((resolve, reject) => {
        // JSON would turn an argument that is left undefined into null.
        const args = given.slice(0, given.findLastIndex((value) => value !== undefined) + 1)
        send({ method, args }, (reply) => (reply.type === 'done' ? resolve(reply.value) : reject(errorOf(reply))))
      })

  await remote('open')(options).catch(async (error) => {
    await close()
    throw error
  })
  return {
    activate: remote('activate'),
    enter: remote('enter'),
    entries: remote('entries'),
    follow: remote('follow'),
    show: remote('show'),
    list: remote('list'),
    appeal: remote('appeal'),
    disqualify: remote('disqualify'),
    reinstate: remote('reinstate'),
    close,
  }
}
