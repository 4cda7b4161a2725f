import type { ApiQuote } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { useState } from 'react'
import { sizeOf } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Warning } from '../parts.tsx'
import { DropZone } from './DropZone.tsx'

const identityOf = ({ name, size, lastModified }: File) => `${name}/${size}/${lastModified}`

const maxUnreadShown = 10

/** Tells of the documents that cannot be read, before anything is paid. */
export function Unread({ unread }: { unread: Pick<ApiQuote['unread'][number], 'subject' | 'message'>[] }) {
  const lines = unread.slice(0, maxUnreadShown).map(({ subject, message }) => `${subject} cannot be read. ${message}`)
  if (unread.length > lines.length) lines.push(`Nor can ${unread.length - lines.length} more.`)
  return lines.map((line) => <Warning key={line}>{line}</Warning>)
}

export function Documents({ files, onChange }: { files: File[]; onChange(files: File[]): void }) {
  const { limits } = useSwarm()
  const [refused, setRefused] = useState<string[]>([])

  /** A file replaces an earlier one that has its name. */
  function add(given: File[]): void {
    let kept = files
    const left: string[] = []
    for (const file of given) {
      const others = kept.filter((other) => other.name !== file.name || !files.includes(other))
      const bytes = others.reduce((total, { size }) => total + size, file.size)
      if (others.length < limits.documents && bytes <= limits.documentBytes) kept = [...others, file]
      else left.push(file.name)
    }
    setRefused(left)
    onChange(kept)
  }

  const limit = `${limits.documents} files and ${sizeOf(limits.documentBytes)}`
  return (
    <div className="stack tight">
      <DropZone limit={limit} onFiles={add} />
      {refused.length > 0 && (
        <Alert
          problem={{
            message: `${refused.length === 1 ? refused[0] : plural(refused.length, 'file')} did not fit.`,
            fix: `One request takes up to ${limit}. To research more, put them in a library.`,
          }}
        />
      )}
      {files.length > 0 && (
        <ul className="files" aria-label="Documents">
          {files.map((file) => (
            <li key={identityOf(file)}>
              <Icon name="file" />
              <bdi>{file.name}</bdi>
              <small>{sizeOf(file.size)}</small>
              <button
                type="button"
                className="quiet"
                aria-label={`Remove ${file.name}`}
                onClick={() => onChange(files.filter((other) => other !== file))}
              >
                <Icon name="cross" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  )
}
