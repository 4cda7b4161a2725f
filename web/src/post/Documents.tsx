import type { ApiQuote } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { useEffect, useEffectEvent, useState } from 'react'
import { sizeOf } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Warning } from '../parts.tsx'

const identityOf = ({ name, size, lastModified }: File) => `${name}/${size}/${lastModified}`

const maxUnreadShown = 10

/** Tells of the documents that cannot be read, before anything is paid. */
export function Unread({ unread }: Pick<ApiQuote, 'unread'>) {
  const lines = unread.slice(0, maxUnreadShown).map(({ subject, message }) => `${subject} cannot be read. ${message}`)
  if (unread.length > lines.length) lines.push(`Nor can ${unread.length - lines.length} more.`)
  return lines.map((line) => <Warning key={line}>{line}</Warning>)
}

export function Documents({ files, onChange }: { files: File[]; onChange(files: File[]): void }) {
  const { limits } = useSwarm()
  const [isDragging, setDragging] = useState(false)
  const [refused, setRefused] = useState<string[]>([])

  function add(given: Iterable<File>): void {
    const kept = [...files]
    const left: string[] = []
    for (const file of given) {
      if (kept.some((other) => identityOf(other) === identityOf(file))) continue
      const bytes = kept.reduce((total, { size }) => total + size, file.size)
      if (kept.length < limits.documents && bytes <= limits.documentBytes) kept.push(file)
      else left.push(file.name)
    }
    setRefused(left)
    onChange(kept)
  }

  // The whole window takes a drop: a near miss would otherwise open the file and lose the question.
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    setDragging(event.type === 'dragover')
    if (event.type === 'drop') add(event.dataTransfer.files)
  })
  useEffect(() => {
    const leaving = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => onDrag(event), { signal: leaving.signal })
    return () => leaving.abort()
  }, [])

  const limit = `${limits.documents} files and ${sizeOf(limits.documentBytes)}`
  return (
    <div className="stack tight">
      <label className={`dropzone ${isDragging ? 'over' : ''}`}>
        <Icon name="upload" />
        <span>
          <strong>Drop documents here, or choose them</strong>
          <small>PDF, Office, mail, EPUB, web pages, text, tables, or a ZIP of them. Up to {limit}.</small>
        </span>
        <input
          className="unseen"
          type="file"
          multiple
          onChange={({ target }) => {
            add(target.files ?? [])
            target.value = ''
          }}
        />
      </label>
      {refused.length > 0 && (
        <Alert
          problem={{
            message: `${refused.length === 1 ? refused[0] : plural(refused.length, 'file')} did not fit.`,
            fix: `A bounty takes up to ${limit}.`,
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
