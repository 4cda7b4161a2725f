import * as api from '@scholar-swarm/sdk/libraries/api'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { type Route, route } from './route.ts'
import { get, post } from './routing.ts'

const params = z.object({ library: api.libraryNameSchema })
const change = { params, response: api.libraryChangeSchema }

export function libraryRoutesOf({ libraries }: Gateway): Route[] {
  return [
    route(
      {
        ...get('/libraries', 'listLibraries', "The caller's libraries"),
        response: z.object({ items: z.array(api.librarySummarySchema) }),
      },
      () => ({ items: libraries.list() }),
    ),
    route(
      {
        ...get('/libraries/{library}', 'getLibrary', "A library's files, and what each was read as"),
        params,
        query: api.showingSchema,
        response: api.libraryPageSchema,
      },
      ({ params: { library }, query }) => libraries.show(library, query),
    ),
    route(
      {
        ...post('/libraries/{library}/files', 'addFiles', 'Add or replace files. It makes the library if it is new'),
        ...change,
        body: api.addingSchema,
      },
      ({ params: { library }, body }) => libraries.add(library, body),
    ),
    route(
      {
        ...post('/libraries/{library}/uploads', 'uploadFile', 'The same for one large file, whose bytes are the body'),
        ...change,
        query: z.object({ name: z.string(), replaces: api.addingSchema.shape.replaces }),
        takesBytes: true,
      },
      ({ params: { library }, query: { name, replaces } }, c) =>
        libraries.stream(library, { name, content: () => c.req.raw.body ?? [] }, replaces),
    ),
    route(
      { ...post('/libraries/{library}/removals', 'removeFiles', 'Remove files'), ...change, body: api.removingSchema },
      ({ params: { library }, body }) => libraries.remove(library, body.files),
    ),
    route(
      {
        ...post('/libraries/{library}/corrections', 'correctFile', 'Correct what a file was read as'),
        ...change,
        body: api.correctingSchema,
      },
      ({ params: { library }, body: { path, ...correction } }) => libraries.correct(library, path, correction),
    ),
    route(
      {
        ...post('/libraries/{library}/delete', 'deleteLibrary', 'Delete a library and its files, for good'),
        params,
        response: api.libraryDeletedSchema,
      },
      ({ params: { library } }) => libraries.delete(library),
    ),
  ]
}
