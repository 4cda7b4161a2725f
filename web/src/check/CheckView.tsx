import { plural } from '@scholar-swarm/sdk/outline'
import { useSwarm } from '../hooks.ts'
import { Alert } from '../parts.tsx'
import { Documents } from '../post/Documents.tsx'
import { Title } from '../router.tsx'
import { change, start, useCheck } from './useCheck.ts'
import { Verdicts } from './Verdicts.tsx'

/** A report is usually shorter than its sources, and is no table. */
function likelyReport(files: readonly File[]): File | undefined {
  const texts = files.filter(({ name }) => /\.(?:md|markdown|docx?|odt|rtf|txt|pdf)$/i.test(name))
  const named = texts.filter(({ name }) => /report|draft|memo|summary/i.test(name) && !/annual/i.test(name))
  return (named.length > 0 ? named : texts).toSorted((a, b) => a.size - b.size)[0] ?? files[0]
}

export function CheckView() {
  const { embedded, disclosures } = useSwarm()
  const check = useCheck()
  const { files, chosen, fetchLinks, running } = check
  const report = chosen && files.includes(chosen) ? chosen : likelyReport(files)
  return (
    <div className="stack checking">
      <div>
        <Title>Check someone else's report</Title>
        <p className="lead">
          Drop in a report, as Markdown, Word, PDF or plain text, with the files that it rests on. A critic checks each
          sentence against what it links to, or else against those files. Nothing is posted or escrowed.
        </p>
      </div>
      <div className="card">
        <Documents files={files} onChange={(files) => change({ files })} />
        {report && (
          <>
            <label className="field">
              Which file is the report?
              <select
                value={files.indexOf(report)}
                onChange={({ target }) => change({ chosen: files[Number(target.value)] })}
              >
                {[...files.entries()].map(([at, { name }]) => (
                  <option key={at} value={at}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            <label className="row">
              <input
                type="checkbox"
                checked={fetchLinks}
                onChange={({ target }) => change({ fetchLinks: target.checked })}
              />
              Fetch the public web pages that it links to
            </label>
            <div className="row wrap">
              <button
                type="button"
                className="primary"
                aria-disabled={running !== undefined}
                onClick={() => start(report)}
              >
                {running
                  ? 'Checking…'
                  : `Check it${files.length > 1 ? ` against ${plural(files.length - 1, 'file')}` : ''}`}
              </button>
              {running && (
                <button type="button" onClick={() => running.abort()}>
                  Stop
                </button>
              )}
            </div>
            <small>This node's own models read the files. {embedded && disclosures.join(' ')}</small>
          </>
        )}
      </div>
      <Alert problem={check.problem} />
      {check.sentences && <Verdicts check={check} />}
    </div>
  )
}
