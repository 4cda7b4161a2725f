// What happens to a question when its writer reloads, goes back, or leaves. These share the page of `browserTests`.
import { expect, test } from 'vitest'
import { expectAccessible } from './chromium.ts'
import { notes } from './node.ts'

export function draftTests(node, open: () => { page; url: string }) {
  const see = (text) => open().page.getByText(text).first().waitFor()
  const go = (name) => open().page.getByRole('link', { name, exact: true }).click()
  const asked = () => open().page.getByRole('textbox', { name: 'Question' })
  const post = () => open().page.getByRole('button', { name: 'Post for' }).click()
  const question = 'In what year was the Eastwick mill built?'
  const posted = async () => (await node.call('/bounties')).items.filter((each) => each.question === question)

  test('a draft and its files are there after Back', async () => {
    const { page } = open()
    await go('Research')
    await asked().fill('Who built the ferry?')
    await page.locator('input[type=file]').setInputFiles({ name: notes.name, mimeType: '', buffer: Buffer.from('x') })
    await go('Bounties')
    await page.goBack()
    expect(await asked().inputValue()).toBe('Who built the ferry?')
    await page.getByRole('button', { name: `Remove ${notes.name}` }).click()
  })

  test('a reload while posting shows the bounty, which is paid for once, and the list shows its end', async () => {
    const { page } = open()
    const sent = Promise.withResolvers()
    // The node gets the request, and the page never gets the reply.
    await page.route('**/v1/bounties', (route) => route.fetch().then(sent.resolve), { times: 1 })
    node.holdNext()
    await asked().fill(question)
    await post()
    await sent.promise
    await page.reload()
    await see('has been posted.')
    await expectAccessible(page)
    await asked().fill(question)
    await post()
    await see(/Careless own 1 won task/)
    expect(await posted()).toHaveLength(1)

    await go('Bounties')
    const row = page.getByRole('listitem').filter({ hasText: question })
    await row.getByText('Running').waitFor()
    node.release()
    await row.getByText('Running').waitFor({ state: 'detached' })
  })

  test('whoever leaves while posting keeps their next draft, and is told what became of the first', async () => {
    const { page } = open()
    const error = { name: 'Gateway.Busy', message: 'Too many are running.', fix: 'Wait.' }
    const replies = { 'Open it': { json: (await posted())[0] }, 'Open the draft': { status: 429, json: { error } } }
    for (const [link, reply] of Object.entries(replies)) {
      const held = Promise.withResolvers()
      await go('Research')
      await page.route('**/v1/bounties', held.resolve, { times: 1 })
      await asked().fill('The first question?')
      await post()
      const route = await held.promise
      await go('Ask')
      await see('is being posted…')
      await go('Research')
      expect(await asked().inputValue()).toBe('')
      await asked().fill('The next question?')
      await route.fulfill(reply)
      await page.getByRole('link', { name: link }).waitFor()
      expect(await asked().inputValue()).toBe('The next question?')
      await go(link)
    }
    expect(await asked().inputValue()).toBe('The first question?')
  })

  test('a bounty that expires is not announced as a success', async () => {
    const { page, url } = open()
    const [bounty] = await posted()
    const statuses = ['running']
    const path = `**/v1/bounties/${bounty.id}`
    await page.route(path, (route) => route.fulfill({ json: { ...bounty, status: statuses.pop() ?? 'expired' } }))
    await page.goto(`${url}/bounties/${bounty.id}`)
    await page.locator('.notice.bad', { hasText: 'The bounty expired' }).waitFor()
    expect(await page.locator('.notice.good').count()).toBe(0)
    await page.unroute(path)
  })
}
