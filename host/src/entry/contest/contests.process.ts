// Does the work of `openContests`. Its callers may be plain JavaScript, so every argument is checked.
import { type Bundle, InputError } from '@scholar-swarm/sdk'
import type { ContestResult } from '@scholar-swarm/sdk/contest'
import { z } from 'zod'
import { parseDraft, readDraft } from '../../contest/draft.ts'
import { readSubmission } from '../../contest/entering.ts'
import { type Contests, openContests } from '../../contest/service.ts'
import { checkOutFolder, writeBundle } from '../../home/bundleFolder.ts'
import { plainScreen } from '../../screen/screen.ts'
import { answerCalls, send } from '../answering.ts'

const stack = new AsyncDisposableStack()
const closing = new AbortController()
const { signal } = closing
const screen = plainScreen()
const underWay = new Set<Promise<unknown>>()
let contests: Contests

const text = z.string()
const options = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial().optional()

function method<Args>(schema: z.ZodType<Args>, run: (args: Args) => Promise<unknown>) {
  return (args: unknown, name: string) => {
    const { data, error } = schema.safeParse(args)
    if (!error) return run(data)
    const causes = error.issues.map(({ path: [at, ...inner], message }) => {
      const place = at === undefined ? [] : [`argument ${Number(at) + 1}`, ...inner]
      return [...place, message].join(': ')
    })
    throw new InputError(`${name}: ${causes.join('; ')}`, { fix: 'docs/sdk.md lists the arguments.' })
  }
}

async function saved(out: string | undefined, make: () => Promise<{ result: ContestResult; bundle: Bundle }>) {
  if (out !== undefined) checkOutFolder(out)
  const { result, bundle } = await make()
  if (out !== undefined) writeBundle(out, bundle)
  return result
}

const decision = (type: 'disqualify' | 'reinstate') =>
  method(z.tuple([text, z.int(), text]), ([id, entry, reason]) => contests.decide(id, { type, entry, reason, signal }))

const opening = options({ home: text, engine: text, model: text, with: z.array(text), spendRealMoney: z.boolean() })
const submission = z.union([text, z.strictObject({ title: text.default(''), text })])
const following = options({ scores: z.union([z.array(z.number()), z.literal('none')]), wait: z.boolean(), out: text })

const methods = {
  open: method(z.tuple([opening]), async ([given]) => {
    const consent = { yes: given?.spendRealMoney }
    contests = await openContests(stack, { ...given, consent, screen, signal })
  }),
  activate: method(z.tuple([z.unknown()]), async ([conditions]) => {
    const draft = typeof conditions === 'string' ? await readDraft(conditions) : parseDraft(conditions)
    return (await contests.activate(draft, { signal })).result
  }),
  enter: method(z.tuple([text, submission, options({ as: text })]), async ([id, entry, given]) =>
    contests.enter(id, typeof entry === 'string' ? await readSubmission(entry, screen.warn) : entry, {
      ...given,
      signal,
    }),
  ),
  entries: method(z.tuple([text]), ([id]) => contests.entries(id, { signal })),
  follow: method(z.tuple([text, following]), ([id, given]) =>
    saved(given?.out, () => contests.follow(id, { ...given, signal })),
  ),
  show: method(z.tuple([text, options({ out: text })]), ([id, given]) =>
    saved(given?.out, () => contests.bundle(id, { signal })),
  ),
  list: method(z.tuple([]), () => contests.list({ signal })),
  appeal: method(z.tuple([text, text, options({ entry: z.int(), as: text })]), ([id, reason, given]) =>
    contests.appeal(id, { ...given, reason, signal }),
  ),
  disqualify: decision('disqualify'),
  reinstate: decision('reinstate'),
}

answerCalls<{ id: number; method: keyof typeof methods; args: unknown }>(
  async ({ id, method: name, args }) => {
    const working = methods[name](args, name)
    underWay.add(working)
    send({ id, type: 'done', value: await working.finally(() => underWay.delete(working)) })
  },
  async () => {
    closing.abort(new Error('The contests have been closed.'))
    await Promise.allSettled(underWay)
    await stack.disposeAsync()
  },
)
