import { plural } from '@scholar-swarm/sdk/outline'
import { dateOf, factLine, sizeOf } from '../format.ts'
import { Empty, When } from '../parts.tsx'
import { libraryPath, useLibraries } from '../post/libraries.ts'
import { Link, Title } from '../router.tsx'
import { LibraryView } from './LibraryView.tsx'
import { NewLibrary } from './NewLibrary.tsx'

function List() {
  const libraries = useLibraries()
  return (
    <div className="stack">
      <div>
        <Title>Libraries</Title>
        <p className="lead">Documents that stay on this node until you delete them, for any question.</p>
      </div>
      <NewLibrary label="Name of a new library" action="Create" />
      <When loaded={libraries}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon="file" title="No libraries yet">
              <p>Give one a name, and then add your reports, contracts or notes to it.</p>
            </Empty>
          ) : (
            <ul className="bounties libraries">
              {items.map(({ name, fileCount, bytes, changedAtMs }) => (
                <li key={name}>
                  <div>
                    <Link href={libraryPath(name)} dir="auto">
                      {name}
                    </Link>
                    <small>
                      {factLine([plural(fileCount, 'file'), sizeOf(bytes), `changed ${dateOf(changedAtMs)}`])}
                    </small>
                  </div>
                </li>
              ))}
            </ul>
          )
        }
      </When>
    </div>
  )
}

export function LibrariesView({ id }: { id?: string }) {
  // Unlike decodeURIComponent, this takes an address that was cut short.
  const name = id && new URLSearchParams(`name=${id.replace(/[+&]/g, encodeURIComponent)}`).get('name')
  return name ? <LibraryView key={name} name={name} /> : <List />
}
