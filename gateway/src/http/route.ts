// A route is declared once, with its schemas. Its checks and its OpenAPI entry both come from that.
import { errorSchema } from '@scholar-swarm/sdk/api'
import type { Context } from 'hono'
import { z } from 'zod'
import { Refusal } from '../callers/refusal.ts'

type Declaration<Params, Query, Headers, Body> = {
  method: 'get' | 'post'
  /** With parameters in braces. */
  path: string
  id: string
  summary: string
  params?: z.ZodObject & z.ZodType<Params>
  query?: z.ZodObject & z.ZodType<Query>
  headers?: z.ZodObject & z.ZodType<Headers>
  body?: z.ZodType<Body>
  /** The body is a file, which the route reads and limits by itself. */
  takesBytes?: true
  status?: 201
  /** JSON by default. The schema of an event stream is that of each event's data. */
  mediaType?: string
}

export type Route = Declaration<unknown, unknown, unknown, unknown> & {
  response: z.ZodType
  answer(c: Context): Promise<Response>
}

function parse<T>(schema: z.ZodType<T> | undefined, value: unknown): T {
  const parsed = (schema ?? z.custom<T>()).safeParse(value)
  if (parsed.success) return parsed.data
  const issues = parsed.error.issues.slice(0, 5).map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`)
  throw new Refusal('BadRequest', issues.join('; ').slice(0, 1000), '/v1/openapi.json describes each request.')
}

async function readJson(c: Context): Promise<unknown> {
  if (!/^application\/json\b/i.test(c.req.header('content-type') ?? ''))
    throw new Refusal('NotJson', 'The body must be JSON.', 'Send "Content-Type: application/json".')
  const text = await c.req.text()
  try {
    return JSON.parse(text)
  } catch {
    throw new Refusal('BadRequest', 'The body is not valid JSON.', 'Check its quotes and commas.')
  }
}

export function route<Result, Params = unknown, Query = unknown, Headers = unknown, Body = unknown>(
  declared: Declaration<Params, Query, Headers, Body> & { response: z.ZodType<Result> },
  handle: (
    request: { params: Params; query: Query; headers: Headers; body: Body },
    c: Context,
  ) => NoInfer<Result> | Response | Promise<NoInfer<Result> | Response>,
): Route {
  return {
    ...declared,
    async answer(c) {
      const request = {
        params: parse<Params>(declared.params, c.req.param()),
        query: parse<Query>(declared.query, c.req.query()),
        headers: parse<Headers>(declared.headers, c.req.header()),
        body: parse(declared.body, declared.body && (await readJson(c))),
      }
      const result = await handle(request, c)
      if (result instanceof Response) return result
      return c.body(JSON.stringify(result), declared.status ?? 200, { 'content-type': 'application/json' })
    },
  }
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io })
  return rest
}

function parametersOf(place: string, schema?: z.ZodObject) {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema, 'input') : {}
  return Object.entries(properties).map(([name, each]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: each,
  }))
}

function operationOf({ id, summary, params, query, headers, body, takesBytes, response, status, mediaType }: Route) {
  const content = (schema: object, type = 'application/json') => ({ [type]: { schema } })
  return {
    operationId: id,
    summary,
    parameters: [...parametersOf('path', params), ...parametersOf('query', query), ...parametersOf('header', headers)],
    requestBody: takesBytes
      ? { required: true, content: content({}, 'application/octet-stream') }
      : body && { required: true, content: content(jsonSchema(body, 'input')) },
    responses: {
      [status ?? 200]: { description: 'Success.', content: content(jsonSchema(response, 'output'), mediaType) },
      default: { description: 'The cause and the fix.', content: content({ $ref: '#/components/schemas/Error' }) },
    },
  }
}

export function openApiOf(routes: readonly Route[]) {
  const paths = [...Map.groupBy(routes, ({ path }) => path)].map(([path, same]) => [
    path,
    Object.fromEntries(same.map((each) => [each.method, operationOf(each)])),
  ])
  return {
    openapi: '3.1.0',
    info: { title: 'Scholar Swarm gateway', version: '1' },
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Error: jsonSchema(errorSchema, 'output') },
    },
  }
}
