import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { describeDocuments } from '@scholar-swarm/sdk/libraries'
import { Icon } from '../Icon.tsx'
import { libraryPath } from '../post/libraries.ts'
import { Link } from '../router.tsx'
import { NewLibrary } from './NewLibrary.tsx'

/** The documents of a bounty, by name. */
export function Researched({ bounty }: { bounty: ApiBounty }) {
  const { id, documents, documentCount, library, hasUploads } = bounty
  if (documents.length === 0) return null
  return (
    <details className="researched">
      <summary>From {describeDocuments(bounty)}</summary>
      <div className="stack tight">
        <ul className="files" aria-label="Its documents">
          {documents.map((name, at) => (
            <li key={at}>
              <Icon name="file" />
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
        {documentCount && <small>And {(documentCount - documents.length).toLocaleString('en')} more.</small>}
        {library && (
          <small>
            <Link href={libraryPath(library)}>Open the library</Link>, which may have changed since.
          </small>
        )}
        {hasUploads && (
          <>
            <small>These files stay on this node until the bounty is forgotten.</small>
            <NewLibrary label="Copy them to a library" action="Copy" fromBounty={id} />
          </>
        )}
      </div>
    </details>
  )
}
