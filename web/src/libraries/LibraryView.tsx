import { describeChange, libraryLimits } from '@scholar-swarm/sdk/libraries'
import type { ApiLibraryChange, ApiLibraryDeleted, ApiLibraryPage } from '@scholar-swarm/sdk/libraries/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { useEffect, useRef, useState } from 'react'
import { asProblem, call, type Problem } from '../api.ts'
import { factLine, sizeOf } from '../format.ts'
import { useAction, useGet } from '../hooks.ts'
import { isMissing, NoSuch } from '../NoSuch.tsx'
import { Alert, Card, When } from '../parts.tsx'
import { DropZone, FileButton } from '../post/DropZone.tsx'
import { libraryPath } from '../post/libraries.ts'
import { Removal } from '../read/Forget.tsx'
import { Link, Title } from '../router.tsx'
import { addFiles, changeLibrary } from './calls.ts'
import { FileRow } from './FileRow.tsx'

const pageSize = 50
/** A short list needs no search. */
const searchFrom = 10
const pollMs = 500

/** It takes two buttons, because it cannot be undone. */
function Delete({ name, onDeleted }: { name: string; onDeleted(deleted: ApiLibraryDeleted): void }) {
  const [isAsked, setAsked] = useState(false)
  const { busy, problem, run } = useAction()
  const erase = () => run(() => call<ApiLibraryDeleted>(`${libraryPath(name)}/delete`, { body: {} }).then(onDeleted))
  return (
    <Card title="Delete this library">
      <div className="row wrap">
        <button type="button" onClick={() => setAsked(!isAsked)}>
          {isAsked ? 'Keep it' : 'Delete'}
        </button>
        {isAsked && (
          <button type="button" aria-disabled={busy} onClick={erase}>
            Yes, delete it for good
          </button>
        )}
      </div>
      <small>It removes this node's copies of the files. Reports keep their quotes until you forget them.</small>
      <Alert problem={problem} />
    </Card>
  )
}

function Head({ library: { name, fileCount, bytes, unreadCount, reading } }: { library: ApiLibraryPage }) {
  const chosen = new URLSearchParams({ library: name })
  return (
    <div className="bounty-head">
      <div className="row wrap">
        <small>
          <Link href="/libraries">Libraries</Link> ·{' '}
          {factLine([plural(fileCount, 'file'), fileCount > 0 && sizeOf(bytes)])}
        </small>
        {unreadCount > 0 && <span className="pill warn">{unreadCount} not read</span>}
        {reading && reading.total > 0 && (
          <span className="pill live">
            Read {reading.done} of {reading.total}
          </span>
        )}
      </div>
      <Title>{name}</Title>
      {fileCount > 0 && (
        <div className="row wrap">
          <Link className="button primary" href={`/?${chosen}`}>
            Research it
          </Link>
          <Link className="button" href={`/asks?${chosen}`}>
            Ask a panel
          </Link>
        </div>
      )}
    </div>
  )
}

export function LibraryView({ name }: { name: string }) {
  const [words, setWords] = useState('')
  const [limit, setLimit] = useState(pageSize)
  const query = new URLSearchParams({ words, limit: `${limit}`, waitSeconds: '0' })
  const loaded = useGet<ApiLibraryPage>(`${libraryPath(name)}?${query}`)
  const { value, reload } = loaded
  useEffect(() => {
    if (!value?.reading) return
    const timer = setInterval(reload, pollMs)
    return () => clearInterval(timer)
  }, [value, reload])

  const [deleted, setDeleted] = useState<ApiLibraryDeleted>()
  const [news, setNews] = useState<string[]>([])
  const status = useRef<HTMLDivElement>(null)
  const adding = useRef<Promise<unknown>>(Promise.resolve())
  const [problem, setProblem] = useState<Problem>()

  /** Files that are dropped while others are on their way wait their turn. */
  function add(files: File[], replaces?: string): void {
    async function send(): Promise<void> {
      const changes: ApiLibraryChange[] = []
      setProblem(undefined)
      setNews([`Adding ${plural(files.length, 'file')}…`])
      try {
        for await (const { change, sent } of addFiles(name, files, replaces)) {
          changes.push(change)
          setNews([`Added ${sent} of ${files.length}…`])
          reload()
        }
      } finally {
        setNews(describeChange(...changes))
      }
    }
    if (files.length > 0) adding.current = adding.current.then(send).catch((error) => setProblem(asProblem(error)))
  }

  async function remove(file: string): Promise<void> {
    setNews(describeChange(await changeLibrary(name, 'removals', { files: [file] })))
    status.current?.focus()
    reload()
  }

  if (deleted)
    return <Removal title="The library is deleted" {...deleted} back={{ href: '/libraries', to: 'the libraries' }} />
  if (isMissing(loaded.problem))
    return (
      <NoSuch thing="library">
        It may have been deleted, or be someone else's. <Link href="/libraries">See your libraries.</Link>
      </NoSuch>
    )
  return (
    <When loaded={loaded}>
      {(library) => (
        <div className="stack">
          <Head library={library} />
          <div className="stack tight">
            <DropZone limit={`${sizeOf(libraryLimits.fileBytes)} each`} onFiles={add} />
            <div className="row wrap">
              <FileButton label="Add a folder" takesFolder onFiles={add} />
              <small>A file replaces the one that has its name.</small>
            </div>
            <div ref={status} role="status" tabIndex={-1}>
              {news.map((line) => (
                <p key={line}>{line}</p>
              ))}
            </div>
            <Alert problem={problem ?? loaded.problem} />
          </div>
          {(library.fileCount > searchFrom || words) && (
            <input
              type="search"
              aria-label="Find a file"
              placeholder="Find by name, title, subject or period"
              maxLength={500}
              value={words}
              onChange={({ target }) => setWords(target.value)}
            />
          )}
          {library.files.length > 0 ? (
            <ul className="shelf" aria-label="Files">
              {library.files.map((file) => (
                <FileRow
                  key={file.name}
                  library={name}
                  file={file}
                  onReplace={(files) => add(files, file.name)}
                  onRemove={() => remove(file.name)}
                  onCorrected={reload}
                />
              ))}
            </ul>
          ) : (
            words && <p>No file has those words.</p>
          )}
          {library.next && (
            <button type="button" onClick={() => setLimit(Math.min(limit * 2, libraryLimits.files))}>
              Show more files
            </button>
          )}
          <Delete name={name} onDeleted={setDeleted} />
        </div>
      )}
    </When>
  )
}
