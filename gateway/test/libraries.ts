import { expect, test } from 'vitest'
import { filesHolding } from '../../cli/test/filesHolding.ts'
import { searxngStandIn } from '../../providers/test/searchServices.ts'

const question = 'When did the Wexmoor tunnel open?'
const tunnel = (year) => ({ name: 'tunnel.md', text: `The Wexmoor tunnel opened in ${year}.` })

/** They stop the node and start it again. */
export function libraryTests(node) {
  const { box } = node
  const alice = () => ({ authorization: `Bearer ${node.callers[0].token}` })
  const asAlice = (path, body?) => node.call(path, body, alice())
  const reportOf = async (id) =>
    node.events(id).then(async () => (await node.call(`/bounties/${id}/result`)).report.markdown)
  const asked = []

  test('a bounty keeps the files that it began with across a change and a restart, and its follow-up gets the new ones', async () => {
    box.write({ 'tunnel.md': tunnel(1871).text })
    expect(await box.json(['libraries', 'add', 'Tunnels', 'tunnel.md'])).toMatchObject({ added: ['tunnel.md'] })
    node.holdNext()
    const { id, ...posted } = await node.call('/bounties', { question, library: 'tunnels' })
    expect(posted).toMatchObject({ library: 'Tunnels', documents: ['tunnel.md'] })
    const changed = await node.call('/libraries/Tunnels/files', { documents: [tunnel(1873)] })
    expect(changed).toMatchObject({ replaced: ['tunnel.md'], stays: [expect.stringContaining(id.slice(0, 10))] })
    expect((await node.fetch('/v1/libraries/Tunnels/delete', { body: {} })).status).toBe(409)

    await node.stop()
    node.release()
    await node.start()
    expect(await reportOf(id)).toContain('1871')
    const followUp = await node.call('/bounties', { question, followUpOf: id })
    expect(new Set((await reportOf(followUp.id)).match(/\b187\d\b/g))).toEqual(new Set(['1873']))
    asked.push(id, followUp.id)
  })

  test('the terminal asks in a library, tells no search service, and past answers name the documents', async () => {
    const flags = ['--type', 'bool', '--critics', '1', '--library', 'Tunnels', '--engine', 'lexical', '--json']
    const { stdout, stderr } = await box.run(['ask', 'Did the Wexmoor tunnel open in 1873?', ...flags])
    const { answer, bounty } = JSON.parse(stdout)
    expect([answer, /wikipedia/i.test(stderr)]).toEqual([true, false])
    expect((await node.call('/asks?words=Wexmoor')).items).toMatchObject([
      { library: 'Tunnels', documents: ['tunnel.md'] },
    ])
    asked.push(bounty)
  })

  test('a follow-up does not publish the words of a private question', async () => {
    const searxng = await searxngStandIn([])
    const flags = ['--after', asked[0], '--search', 'searxng', '--engine', 'lexical']
    const { stderr } = await box.run(['research', 'And in 1874?', ...flags], { env: { SEARXNG_BASE_URL: searxng.url } })
    expect([stderr, searxng.requests]).toEqual([expect.stringContaining('takes words from a private question'), []])
  })

  test("one caller's private ask is not found by another who asks the same", async () => {
    const ask = {
      question: 'Did the Wexmoor tunnel open in 1873?',
      format: { type: 'bool' },
      critics: 1,
      documents: [tunnel(1873)],
    }
    const hashes = [
      await node.call('/asks/quotes', ask),
      await node.call('/asks/quotes', ask),
      await asAlice('/asks/quotes', ask),
    ].map(({ questionHash }) => questionHash)
    expect([hashes[0] === hashes[1], hashes[2] !== undefined && hashes[2] !== hashes[0]]).toEqual([true, true])
  })

  test("one caller's libraries and bounties are not another's, nor named when another forgets", async () => {
    for (const path of ['/libraries', '/bounties', '/asks?words=Wexmoor'])
      expect((await asAlice(path)).items).toEqual([])
    const refusals = await Promise.all([
      asAlice('/libraries/Tunnels'),
      asAlice('/libraries/Tunnels/delete', {}),
      asAlice('/bounties', { question, library: 'Tunnels' }),
      asAlice('/bounties', { question, followUpOf: asked[0] }),
      asAlice(`/bounties/${asked[0]}/result`),
    ])
    for (const { error } of refusals) expect(error.name).toMatch(/NotFound$/)

    expect(await asAlice('/libraries/Tunnels/uploads?name=own.md', 'Her own notes.')).toMatchObject({ created: true })
    const namesIn = ({ files }) => files.map(({ name }) => name)
    expect(namesIn(await asAlice('/libraries/Tunnels'))).toEqual(['own.md'])
    expect(namesIn(await node.call('/libraries/Tunnels'))).toEqual(['tunnel.md'])

    const onOwnDocuments = (await node.call('/bounties')).items.filter(({ documents }) => documents[0] === 'mill.md')
    expect(onOwnDocuments).not.toEqual([])
    const { id, documents } = await asAlice('/bounties', { question: 'When was the Eastwick mill built?' })
    expect(documents).toEqual(['mill.md'])
    await node.events(id, alice())
    const { stays } = await asAlice(`/bounties/${id}/forget`, {})
    expect(stays.join()).not.toMatch(/0x|Other bounties/)
  })

  test('forgetting a bounty leaves its library, and says so; with the library deleted too, no byte is left', async () => {
    const both = await node.call('/bounties', { question, library: 'Tunnels', documents: [tunnel(1)] })
    expect(both.error.message).toBe('A question takes a library or files, and not both.')
    const forget = (id) => node.call(`/bounties/${id}/forget`, {})
    expect((await forget(asked[0])).stays).toContainEqual(expect.stringContaining('The library "Tunnels"'))
    expect((await node.call('/libraries/Tunnels')).files).toMatchObject([{ read: { documentCount: 1 } }])
    expect((await node.call('/libraries/Tunnels/delete', {})).stays[0]).toContain(asked[1].slice(0, 10))
    for (const id of asked.slice(1)) await forget(id)
    expect(filesHolding(box.home, ['Wexmoor', 'tunnel.md'])).toEqual([])
  })
}
