import { type DoctorFlags, examine, type Finding, type Verdict } from '@scholar-swarm/host/doctor'
import { plainLine, plural } from '@scholar-swarm/sdk'

function print(finding: Finding): void {
  const indent = `\n${' '.repeat(14)}`
  const text = (lines: string) => lines.split('\n').map(plainLine).join(indent)
  const mark = finding.status === 'fail' ? 'FAIL' : finding.status
  const fix = 'fix' in finding ? `${indent}Fix: ${text(finding.fix)}` : ''
  console.log(`${mark.padEnd(6)}${finding.check.padEnd(8)}${text(finding.detail)}${fix}`)
}

export async function doctor(flags: DoctorFlags & { json?: boolean }, signal: AbortSignal): Promise<void> {
  const findings = await examine(flags, flags.json ? () => {} : print, signal)
  const count = (status: Verdict['status']) => findings.filter((finding) => finding.status === status).length
  const ready = count('fail') === 0
  if (!ready) process.exitCode = 1
  const summary = `${ready ? 'Ready' : `Not ready: ${plural(count('fail'), 'thing')} to fix`}${count('warn') ? `, with ${plural(count('warn'), 'warning')}` : ''}.`
  console.log(flags.json ? JSON.stringify({ ready, checks: findings }) : `\n${summary}`)
}
