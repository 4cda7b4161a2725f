import type { ApiAudit } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { send } from '../api.ts'
import { useAction, useGet } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Card, Verdict, When } from '../parts.tsx'

const downloads = {
  'report.docx': 'Word',
  'report.pdf': 'PDF',
  'report.md': 'Markdown',
  'report.html': 'HTML',
  'references.bib': 'BibTeX',
  'result.json': 'JSON',
  'bundle.zip': 'Signed bundle',
}

/** A plain link could not carry the token. */
async function download(path: string, name: string): Promise<void> {
  const [, , id = ''] = path.split('/')
  const href = URL.createObjectURL(await (await send(`${path}/files/${name}`)).blob())
  Object.assign(document.createElement('a'), { href, download: `${id.slice(0, 10)}-${name}` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

type Props = { path: string; without?: keyof typeof downloads; tables?: number }

/** `path` is the subject's in the API, such as `/bounties/ID`. */
export function Downloads({ path, without, tables = 0 }: Props) {
  const { busy, problem, run } = useAction()
  const sheets = Array.from({ length: tables }, (_, at) => [`table-${at + 1}.csv`, `Table ${at + 1} (CSV)`] as const)
  return (
    <Card title="Downloads" aside={<small role="status">{busy && 'Making the file…'}</small>}>
      <div className="row wrap downloads">
        {[...Object.entries(downloads), ...sheets]
          .filter(([name]) => name !== without)
          .map(([name, label]) => (
            <button key={name} type="button" aria-disabled={busy} onClick={() => run(() => download(path, name))}>
              <Icon name="download" /> {label}
            </button>
          ))}
      </div>
      <small>
        Anyone can audit the signed bundle, offline, with <code>scholar-swarm verify</code>.
      </small>
      <Alert problem={problem} />
    </Card>
  )
}

export function Audit({ path }: { path: string }) {
  const audit = useGet<ApiAudit>(`${path}/audit`)
  const { value } = audit
  const outcome = value && (
    <span className={`pill ${value.sound ? 'good' : 'bad'}`}>
      {value.sound ? 'Sound' : plural(value.faults.length, 'fault')}
    </span>
  )
  return (
    <Card title="Audit" aside={outcome}>
      <When loaded={audit}>
        {({ faults, checked, unchecked }) => (
          <>
            <ul className="stack tight">
              {faults.map(({ file, problem }) => (
                <Verdict key={file + problem} passed={false}>
                  <code>{file}</code>: {problem}
                </Verdict>
              ))}
              {checked.map((line) => (
                <Verdict key={line} passed>
                  {line}
                </Verdict>
              ))}
            </ul>
            <details>
              <summary>What an audit cannot check</summary>
              <ul className="stack tight">
                {unchecked.map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
            </details>
          </>
        )}
      </When>
    </Card>
  )
}
