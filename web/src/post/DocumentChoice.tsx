import { plural } from '@scholar-swarm/sdk/outline'
import { Link } from '../router.tsx'
import { Documents } from './Documents.tsx'
import { Select } from './fields.tsx'
import { libraryPath, useLibraries } from './libraries.ts'
import type { Posting } from './usePosting.ts'

/** A question's documents: a library, or files for it alone. `inherited` is the library of the question that it follows. */
export function DocumentChoice({ posting, inherited }: { posting: Posting; inherited?: string }) {
  const { library, setLibrary, files, setFiles } = posting
  const libraries = useLibraries().value?.items ?? []
  const chosen = library || inherited
  const options = [
    ...(inherited ? [] : [['None', '']]),
    ...libraries.map(({ name, fileCount }) => [`${name} (${plural(fileCount, 'file')})`, name]),
    ...(chosen && !libraries.some(({ name }) => name === chosen) ? [[chosen, chosen]] : []),
  ]
  return (
    <>
      {(chosen || libraries.length > 0) && (
        <Select<string>
          label="Library"
          options={Object.fromEntries(options)}
          value={chosen ?? ''}
          onChange={setLibrary}
        />
      )}
      {chosen ? (
        <small>
          <Link href={libraryPath(chosen)}>See or change its files</Link>
        </small>
      ) : (
        <Documents files={files} onChange={setFiles} />
      )}
    </>
  )
}
