// Deadlines go by the chain, so a node on a network does too when its machine's clock is off.
import { type Clock, type Log, pause, systemClock } from '@scholar-swarm/sdk'

export const clockFix = 'Turn on time synchronisation, as with: timedatectl set-ntp true'

const toleranceMs = 60_000
/** Longer than a block takes on any chain that the contracts are meant for. */
const blockMs = 30_000
const lookMs = { sure: 60_000, inDoubt: 10_000 }
/** Long enough for a chain that is running to show another second. */
export const secondLookMs = 1100

export function describeSkew(aheadMs: number): string {
  const seconds = Math.round(Math.abs(aheadMs) / 1000)
  const amount =
    seconds < 120
      ? `${seconds} s`
      : seconds < 7200
        ? `${Math.round(seconds / 60)} min`
        : `${(seconds / 3600).toFixed(1)} h`
  return `This machine's clock is ${amount} ${aheadMs > 0 ? 'ahead of' : 'behind'} the chain's.`
}

type Options = {
  /** The chain's time, in Unix seconds. */
  time(): Promise<number>
  log?: Log
  signal: AbortSignal
  machine?: Clock
  /** Milliseconds on a clock that is never set. */
  steadyMs?(): number
}

/** It runs steadily between looks at the chain, so a machine's clock that jumps ends no bounty. */
export async function chainClock({
  time,
  log,
  signal,
  machine = systemClock,
  steadyMs = () => performance.now(),
}: Options) {
  let originMs = machine.nowMs() - steadyMs()
  let problem: string | undefined
  let last: { chainMs: number; atMs: number } | undefined

  /** Says whether the chain's time could be told. */
  async function look(): Promise<boolean> {
    const seconds = await time().catch(() => 0)
    if (!seconds) return false
    const [before, chainMs, atMs] = [last, seconds * 1000, steadyMs()]
    last = { chainMs, atMs }
    const aheadMs = machine.nowMs() - chainMs
    const isOff = Math.abs(aheadMs) > toleranceMs
    // An old block shows nothing if the chain is idle, or its node is catching up. One that keeps pace shows the time.
    const keepsPace = before && chainMs > before.chainMs && chainMs - before.chainMs < atMs - before.atMs + blockMs
    const isSure = aheadMs <= toleranceMs || keepsPace === true
    if (!isSure && problem) return false
    if (!isSure || !isOff) originMs = machine.nowMs() - atMs
    else if (Math.abs(originMs + atMs - chainMs) > blockMs) originMs = chainMs - atMs
    const found = isSure && isOff ? describeSkew(aheadMs) : undefined
    if (found && !problem) log?.warn({ cause: `${found} ${clockFix}` }, "the clock is off; going by the chain's time")
    problem = found
    return isSure
  }

  let isSure = await look()
  if (!isSure && last) isSure = await pause(machine, secondLookMs, signal).then(look)
  void (async () => {
    for (;;) {
      await pause(machine, isSure ? lookMs.sure : lookMs.inDoubt, signal)
      if (signal.aborted) return
      isSure = await look()
    }
  })()
  return { nowMs: () => Math.floor(originMs + steadyMs()), after: machine.after, problem: () => problem }
}
