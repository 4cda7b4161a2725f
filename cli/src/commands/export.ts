import { statSync, writeFileSync } from 'node:fs'
import { dirname, extname, resolve } from 'node:path'
import { auditBundle, bundleAt, exportBundle, exportFormats, keptFolderOf } from '@scholar-swarm/host/audit'
import { InputError, messageOf, plainLine, SwarmError } from '@scholar-swarm/sdk'

type Flags = { to: string; table?: number }

export async function exportReport(place: string, { to, table }: Flags, signal: AbortSignal): Promise<void> {
  const format = exportFormats.find((each) => extname(to).toLowerCase() === `.${each}`)
  if (!format)
    throw new InputError(`--to ${to} does not end in a format that can be written.`, {
      fix: 'Name a .docx, .pdf, .html, .md or .csv file.',
    })
  if (table !== undefined && format !== 'csv')
    throw new InputError('--table is only for a .csv file.', { fix: 'Leave it out: the report has all its tables.' })
  const unwritable = (why: string, cause?: unknown) =>
    new InputError(`--to ${to} cannot be written: ${why}.`, {
      fix: 'Name a file in a folder that you can write to.',
      cause,
    })
  if (!statSync(dirname(to), { throwIfNoEntry: false })?.isDirectory()) throw unwritable('there is no such folder')

  const from = keptFolderOf(place) ?? place
  const bundle = await bundleAt(from, {}, signal)
  if ([...bundle.keys()].some((path) => resolve(from, path) === resolve(to)))
    throw unwritable('it is one of the signed files of the bundle')
  // What is handed on says that it was checked.
  const [fault] = (await auditBundle(bundle, signal, { alone: true })).faults
  if (fault)
    throw new SwarmError(plainLine(`The bundle is not sound, so it is not exported. ${fault.file}: ${fault.problem}`), {
      fix: 'Run `scholar-swarm verify` on it to see every fault.',
    })
  const bytes = await exportBundle(bundle, format, { table, signal, onProgress: (doing) => console.error(doing) })
  try {
    writeFileSync(to, bytes)
  } catch (cause) {
    throw unwritable(messageOf(cause), cause)
  }
  console.error(`Wrote ${to}.`)
}
