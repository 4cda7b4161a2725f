import { factLabels, factsOf } from '@scholar-swarm/sdk/libraries'
import type { ApiDescribed, ApiLibraryFile, Correctable } from '@scholar-swarm/sdk/libraries/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { type SyntheticEvent, useRef, useState } from 'react'
import { dateOf, factLine, sizeOf } from '../format.ts'
import { useAction } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Warning } from '../parts.tsx'
import { FileButton } from '../post/DropZone.tsx'
import { changeLibrary } from './calls.ts'

const fields = Object.keys(factLabels) as Correctable[]
const examples: Partial<Record<Correctable, string>> = {
  subject: 'Whose it is',
  period: '2024 or 2024-Q3',
  publishedAt: 'Year-month-day',
  effectiveFrom: 'Year-month-day',
}

type Correcting = { library: string; document: ApiDescribed }

function Correction({ library, document, onDone }: Correcting & { onDone(): void }) {
  const { busy, problem, run } = useAction()
  const send = (changes: [Correctable, unknown][]) =>
    run(() =>
      changeLibrary(library, 'corrections', { path: document.path, ...Object.fromEntries(changes) }).then(onDone),
    )

  function onSubmit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    const changed = fields.filter((field) => form.get(field) !== (document[field] ?? ''))
    send(changed.map((field) => [field, form.get(field)]))
  }

  return (
    <form className="stack tight" onSubmit={onSubmit} aria-label={`What ${document.path} is`}>
      <div className="terms">
        {fields.map((field) => (
          <label key={field} className="field">
            {factLabels[field]}
            <input name={field} dir="auto" defaultValue={document[field]} placeholder={examples[field]} />
          </label>
        ))}
      </div>
      <Alert problem={problem} />
      <div className="row wrap">
        <button type="submit" className="primary" aria-disabled={busy}>
          Save
        </button>
        {document.corrected.length > 0 && (
          <button type="button" onClick={() => send(fields.map((field) => [field, null]))}>
            Go back to what was read
          </button>
        )}
      </div>
    </form>
  )
}

function Described({ library, document, isPart, onCorrected }: Correcting & { isPart: boolean; onCorrected(): void }) {
  const [isOpen, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  function onDone(): void {
    setOpen(false)
    button.current?.focus()
    onCorrected()
  }
  return (
    <div className="stack tight">
      {isPart && <small dir="auto">{document.path}</small>}
      <div className="described">
        <dl>
          {factsOf(document).map(({ label, value, isCorrected }) => (
            <div key={label}>
              <dt>
                {label}
                {isCorrected && ', corrected'}
              </dt>
              <dd className={value ? undefined : 'unknown'}>
                <bdi>{value ?? 'Unknown'}</bdi>
              </dd>
            </div>
          ))}
        </dl>
        <button
          ref={button}
          type="button"
          aria-label={`${isOpen ? 'Cancel correcting' : 'Correct'} ${document.path}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? 'Cancel' : 'Correct'}
        </button>
      </div>
      {isOpen && <Correction library={library} document={document} onDone={onDone} />}
    </div>
  )
}

type Props = {
  library: string
  file: ApiLibraryFile
  onReplace(files: File[]): void
  onRemove(): Promise<void>
  onCorrected(): void
}

export function FileRow({ library, file, onReplace, onRemove, onCorrected }: Props) {
  const { name, bytes, addedAtMs } = file
  // While a corrected file is read again, its last reading stays, and so does the focus in it.
  const [read, setRead] = useState(file.read)
  if (file.read && file.read !== read) setRead(file.read)
  const { documents = [], documentCount = 0, problems = [] } = read ?? {}
  const [isAsked, setAsked] = useState(false)
  const { busy, problem, run } = useAction()
  const facts = [sizeOf(bytes), documentCount > 1 && plural(documentCount, 'document'), `added ${dateOf(addedAtMs)}`]
  return (
    <li className="stack tight">
      <div className="row wrap">
        <Icon name="file" />
        <div className="named">
          <h2>
            <bdi>{name}</bdi>
          </h2>
          <small>{factLine(facts)}</small>
        </div>
        {!file.read && <span className="pill live">Reading</span>}
        <FileButton label="Replace" of={name} onFiles={onReplace} />
        <button type="button" aria-label={`${isAsked ? 'Keep' : 'Remove'} ${name}`} onClick={() => setAsked(!isAsked)}>
          {isAsked ? 'Keep' : 'Remove'}
        </button>
        {isAsked && (
          <button type="button" aria-disabled={busy} onClick={() => run(onRemove)}>
            Yes, remove it
          </button>
        )}
      </div>
      <Alert problem={problem} />
      {documents.map((document) => (
        <Described
          key={document.path}
          library={library}
          document={document}
          isPart={document.path !== name}
          onCorrected={onCorrected}
        />
      ))}
      {documentCount > 0
        ? [...new Set(problems)].map((each) => <small key={each}>Left out: {each}</small>)
        : problems.length > 0 && (
            <Warning>
              <strong>Not read:</strong> {problems.join('\n')}
            </Warning>
          )}
    </li>
  )
}
