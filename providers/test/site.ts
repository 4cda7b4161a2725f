import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** An HTTP server on loopback that records its requests, and closes when the test ends. */
export async function serve(handle) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming
    const request = { method, headers, url: new URL(incoming.url, url), body: await text(incoming) }
    requests.push(request)
    await handle(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  const url = `http://127.0.0.1:${port}`
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  const requestsFor = (path) => requests.filter((request) => request.url.pathname === path)
  return { url, port, host: `127.0.0.1:${port}`, requests, requestsFor, close }
}

/** A site from paths to pages. A page is its body, or a handler such as those below. Any other path is a dead link. */
export function site(pages) {
  return serve((request, response) => answer(pages[request.url.pathname] ?? status(404), request, response))
}

function answer(page, request, response) {
  if (typeof page === 'function') return page(request, response)
  response.end(page)
}

export const status =
  (code, headers = {}, body = '') =>
  (_request, response) =>
    response.writeHead(code, headers).end(body)

export const json = (body, code = 200, headers = {}) =>
  status(code, { 'content-type': 'application/json', ...headers }, JSON.stringify(body))

export const redirect = (location) => status(302, { location })

/** Answers once `released` has resolved, and by default never. */
export const slow =
  (page = '', released = new Promise(() => {})) =>
  async (request, response) => {
    await released
    answer(page, request, response)
  }

/** Gives each version in turn, and the last from then on. */
export function changing(...versions) {
  return (request, response) => answer(versions.length > 1 ? versions.shift() : versions[0], request, response)
}

/** A page as sites make them: the text amid menus, teasers and a footer. */
export function article(title, paragraphs, { published = '2025-03-04T09:00:00Z' } = {}) {
  const menu = Array.from({ length: 12 }, (_, index) => `<li><a href="/section/${index}">Section ${index}</a>`).join('')
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title} | The Courier</title>
    <meta property="article:published_time" content="${published}"><script>track('visit')</script></head>
    <body><nav><ul>${menu}</ul></nav>
    <main><article><h1>${title}</h1>${paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join('')}
    <div class="share-buttons">Share this story with your friends</div></article></main>
    <footer>All rights reserved by The Courier.</footer></body></html>`
}
