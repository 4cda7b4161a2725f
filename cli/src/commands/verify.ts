import { auditBundle, bundleAt } from '@scholar-swarm/host/audit'
import { describeInference, plainLine, plural } from '@scholar-swarm/sdk'

type Flags = { json?: boolean; key?: string }

export async function verify(place: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const { json } = flags
  const audit = await auditBundle(await bundleAt(place, flags, signal), signal)
  const [subject, inference] =
    'contest' in audit
      ? [`Contest ${audit.contest}, published by ${audit.publisher}`]
      : [`Bounty ${audit.bounty}, posted by ${audit.poster}`, audit.inference]
  const sound = audit.faults.length === 0
  if (!sound) process.exitCode = 1
  if (json) return console.log(JSON.stringify({ sound, ...audit }))

  const section = (title: string, items: string[]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `  - ${plainLine(item)}`)] : []
  const lines = [
    sound ? `The bundle is sound. ${subject}.` : `The audit found ${plural(audit.faults.length, 'fault')}.`,
    ...section(
      'Faults',
      audit.faults.map(({ file, problem }) => `${file}: ${problem}`),
    ),
    ...section('Checked', audit.checked),
    ...section('Model replies', describeInference(inference ?? [])),
    ...section('Not checked', audit.unchecked),
  ]
  console.log(lines.join('\n'))
}
