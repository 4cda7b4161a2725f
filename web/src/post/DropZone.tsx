import { type ChangeEvent, useEffect, useEffectEvent, useState } from 'react'
import { Icon } from '../Icon.tsx'

type Props = { onFiles(files: File[]): void }

/** What systems and programs leave in a folder, and the command line passes over too. */
const hidden = /\/(?:\.|~\$|(?:thumbs\.db|desktop\.ini|__MACOSX|node_modules)(?:\/|$))/i

const handTo =
  (onFiles: Props['onFiles']) =>
  ({ target }: ChangeEvent<HTMLInputElement>) => {
    onFiles([...(target.files ?? [])].filter(({ webkitRelativePath }) => !hidden.test(webkitRelativePath)))
    target.value = ''
  }

/** Chooses one file, or all in a folder. `of` says what it is for, where a page has many such buttons. */
export function FileButton({
  label,
  of,
  takesFolder,
  onFiles,
}: Props & { label: string; of?: string; takesFolder?: true }) {
  return (
    <label className="button">
      {label}
      <input
        className="unseen"
        type="file"
        aria-label={of && `${label} ${of}`}
        onChange={handTo(onFiles)}
        {...(takesFolder && { webkitdirectory: '' })}
      />
    </label>
  )
}

export function DropZone({ limit, onFiles }: Props & { limit: string }) {
  const [isDragging, setDragging] = useState(false)

  // The whole window takes a drop: a near miss would otherwise open the file and lose the question.
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    setDragging(event.type === 'dragover')
    if (event.type === 'drop') onFiles([...event.dataTransfer.files])
  })
  useEffect(() => {
    const leaving = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => onDrag(event), { signal: leaving.signal })
    return () => leaving.abort()
  }, [])

  return (
    <label className={`dropzone ${isDragging ? 'over' : ''}`}>
      <Icon name="upload" />
      <span>
        <strong>Drop documents here, or choose them</strong>
        <small>PDF, Office, mail, EPUB, web pages, text, tables, or a ZIP of them. Up to {limit}.</small>
      </span>
      <input className="unseen" type="file" multiple onChange={handTo(onFiles)} />
    </label>
  )
}
