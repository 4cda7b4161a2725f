import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest'
import { chromiumPath, expectAccessible, injectWallet, launchChromium, violationsOn } from './chromium.ts'
import { draftTests } from './drafts.ts'
import { libraryPageTests } from './libraryPage.ts'
import { notes } from './node.ts'
import { payerOn } from './payer.ts'

const script = '<img src=x onerror=alert(1)>'
const hostile = {
  question: `When did the Harrow bridge open? ${script}`,
  name: `${script}.txt`,
  text: `Signs were painted back then. The Harrow bridge opened in May 1931, as <script>alert(2)</script> read. The Harrow bridge was designed by the county surveyor.`,
}

/** The browser's way to the node, which a test can cut. */
async function cable(port: number) {
  const sockets = new Set()
  const line = { isCut: false, url: '' }
  const server = createServer((near) => {
    if (line.isCut) return near.destroy()
    const far = connect(port, '127.0.0.1')
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}))
    near.pipe(far).pipe(near)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return Object.assign(line, {
    url: `http://127.0.0.1:${server.address().port}`,
    cut() {
      line.isCut = true
      for (const socket of sockets) socket.destroy()
    },
  })
}

export function browserTests(node) {
  let browser
  let page
  let line
  const mishaps = []
  const see = (text) => page.getByText(text).first().waitFor()
  const press = (name) => page.getByRole('button', { name }).click()
  const go = (name) => page.getByRole('link', { name, exact: true }).click()

  beforeEach(async (context) => {
    if (!chromiumPath) context.skip('There is no chromium on PATH.')
    if (browser) return
    line = await cable(node.port)
    browser = await launchChromium()
    page = await browser.newPage({ reducedMotion: 'reduce' })
    page.setDefaultTimeout(100_000)
    page.on('dialog', (dialog) => mishaps.push('A script ran.') && dialog.dismiss())
    page.on('pageerror', (error) => mishaps.push(error.message))
    page.on(
      'console',
      (message) => /Content Security Policy|Trusted/i.test(message.text()) && mishaps.push(message.text()),
    )
    page.on('request', (request) => new URL(request.url()).origin !== line.url && mishaps.push(request.url()))
  })
  afterEach(() => expect(mishaps.splice(0)).toEqual([]))
  afterAll(() => browser?.close())

  test('it asks for its link, and then shows empty and error states', async () => {
    await page.goto(`${line.url}/bounties`)
    await page.getByLabel('Link or token').fill(node.link)
    expect(await violationsOn(page)).toEqual([])
    await page.route('**/v1/bounties', (route) => route.fulfill({ json: { items: [] } }), { times: 1 })
    await page.keyboard.press('Enter')
    await see('No bounties yet')
    line.cut()
    await go('Agents')
    await see('The node does not answer.')
    line.isCut = false
    await press('Try again')
    await see('Breadth researcher')
    await expectAccessible(page)
    await page.evaluate('localStorage.clear()')
    await page.goto(`${line.url}/bounties/0x12#token=${node.token}`)
    await see('There is no such bounty')
    expect(page.url()).not.toContain(node.token)
  })

  test('a file that cannot be read is named before anything is paid', async () => {
    await go('Research')
    await page.getByLabel('Question').fill('When does the lease end?')
    const files = { 'notes.md': notes.text, 'lease.pdf': '%PDF-1.4 cut short' }
    await page
      .locator('input[type=file]')
      .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })))
    await press('Post for')
    await see('lease.pdf cannot be read. It is corrupt')
    await see('Post anyway for')
    await expectAccessible(page)
    await press('Remove lease.pdf')
    await see('Post for')
    await press('Remove notes.md')
  })

  test('a question is posted with a dropped file, after the split is shown', async () => {
    await go('Research')
    await page.getByLabel('Question').fill(hostile.question)
    await page.evaluate(({ name, text }) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], name))
      document
        .querySelector('.dropzone')
        .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
    }, hostile)
    await see(hostile.name)
    await page.getByLabel('Budget, in').fill('9000')
    await press('Post for 9,000.00 pUSD')
    await see('may spend 500.00 pUSD in 24 hours')
    await page.getByLabel('Budget, in').fill('20')
    await page.getByLabel('Panel').selectOption('2')
    expect(await page.getByRole('listitem').filter({ hasText: 'Researchers, 70%' }).textContent()).toContain(
      '14.00 pUSD',
    )
    await see('pUSD is play money')
    await expectAccessible(page)

    node.holdNext()
    await page.getByLabel('Question').press('Control+Enter')
    await see(/Careless own 1 won task/)
    expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(hostile.question)
  })

  test('the live view survives a reload and a dropped connection', async () => {
    await page.reload()
    await page.locator('.node.busy', { hasText: 'Careless own 1' }).waitFor()
    await see('It was the cheapest')
    await expectAccessible(page)

    line.cut()
    await see('Connection lost')
    node.release()
    const timeline = await node.events(page.url().split('/').at(-1))
    line.isCut = false
    await see('The swarm has finished.')
    expect(await page.locator('.timeline > li').count()).toBe(timeline.length)
    for (const text of ['opened in May 1888', 'has one more attempt', 'The bounty was settled', 'Refunded'])
      await page.locator('.timeline').getByText(text).filter({ visible: true }).first().waitFor()
  })

  test('a sentence leads to its quote, its finder and each vote, by keyboard too, and script stays text', async () => {
    await go('Read the report')
    const sentence = page
      .locator('.report')
      .getByRole('link', { name: /May 1931/ })
      .first()
    await sentence.press('Enter')
    const evidence = page.getByRole('region', { name: 'Evidence' })
    expect(await evidence.locator('mark').first().textContent()).toContain('opened in May 1931')
    const shown = await evidence.textContent()
    for (const text of [
      hostile.name,
      '<script>alert(2)</script>',
      'Found by',
      'Critic 1 voted yes',
      'Critic 2 voted yes',
    ])
      expect(shown).toContain(text)
    await evidence.getByText('Signs were painted').waitFor()
    await page.getByText('Sound', { exact: true }).waitFor()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
    expect(await sentence.evaluate((element) => element === document.activeElement)).toBe(true)

    await page.getByRole('region', { name: 'Rejected claims' }).getByRole('link', { name: /1888/ }).click()
    await evidence.getByText('voted no').first().waitFor()
    expect(await page.locator('main :is(img, script)').count()).toBe(0)
  })

  test('a report can be downloaded and rated, and is among the past bounties', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), press('Markdown')])
    expect(readFileSync(await download.path(), 'utf8')).toContain('May 1931')
    const [pdf] = await Promise.all([page.waitForEvent('download'), press('PDF')])
    expect(readFileSync(await pdf.path(), 'latin1')).toMatch(/^%PDF-/)
    await page.getByLabel('5 of 5').check()
    await press('Send rating')
    await see('You rated it 5 of 5.')
    await go('Bounties')
    await see(/rated\s5\sof\s5/)
    await expectAccessible(page)
    await press('Dark theme')
    await page.reload()
    await go(hostile.question)
    expect(await page.evaluate('getComputedStyle(document.documentElement).colorScheme')).toBe('dark')
  })

  test('a browser wallet that declines pays nothing, and then pays for a follow-up with one signature and gets the refund', async () => {
    const payer = await payerOn(node)
    const wallet = await injectWallet(page, payer)
    await page.reload()
    await page.getByLabel('Follow-up question').fill('Who designed it?')
    await press('Continue')
    expect(await page.getByLabel('Understood as').inputValue()).toContain('Who designed the Harrow bridge')
    await expectAccessible(page)
    await page.getByLabel('Test Wallet').check()
    await press('Post for')
    await see('holds only 0.00 pUSD')
    await press('Get play money')
    await see('has been given play money')
    const before = await payer.balance()
    await press('Post for')
    await see('You declined in the wallet.')
    expect(await payer.balance()).toBe(before)

    await page.reload()
    await page.getByLabel('Understood as').fill('Who designed the Harrow bridge?')
    await page.getByLabel('Test Wallet').check()
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: notes.name, mimeType: '', buffer: Buffer.from('Ferries ran before.') })
    await press('Post for')
    await go('Read the report')
    await page.locator('.report').getByText('county surveyor').first().waitFor()
    await see('refunds straight to the wallet that paid')
    await see('Understood from “Who designed it?”')
    const thread = page.getByRole('list', { name: 'The thread' }).getByRole('link')
    await thread.last().waitFor()
    expect(await thread.allTextContents()).toEqual([hostile.question, 'Who designed the Harrow bridge?'])
    expect(wallet.signed).toBe(1)
    const [{ refund, documents }] = (await node.call('/bounties')).items
    expect(documents).toEqual([hostile.name, notes.name])
    expect(await payer.balance()).toBe(before - 50_000_000n + BigInt(refund))
  })

  test('an ask is checked before it is paid for, shows each vote with its quote, and can be found again', async () => {
    const asked = `In what year did the Harrow bridge open? ${script}`
    async function fillIn() {
      await go('Ask')
      await page.getByLabel('Question').fill(asked)
      await page
        .locator('input[type=file]')
        .setInputFiles({ name: notes.name, mimeType: '', buffer: Buffer.from(notes.text) })
      await page.getByLabel('Number').check()
      await page.getByLabel('Unit').fill('year')
      await page.getByLabel('Panel').selectOption('2')
    }
    await fillIn()
    await page.getByRole('radio', { name: 'Text' }).check()
    await see('Do not settle money on it.')
    await page.getByLabel('Yes or no').check()
    await press('Check it')
    await see('cannot be answered with yes or no')
    await see('Ask anyway for 50.00 pUSD')
    await page.getByLabel('Number').check()
    await press('Check it')
    await see('go there only as salted hashes')
    await expectAccessible(page)
    await press(/^Ask .*for 50.00 pUSD/)
    await page.locator('.timeline').getByText('Critic 2 answered “1931”').waitFor()

    await go('Read the answer')
    await see('2 of 2 critics gave this answer, using 1 distinct model.')
    await page
      .getByRole('region', { name: 'How the panel voted' })
      .getByRole('link', { name: /May 1931/ })
      .last()
      .click()
    await page.getByRole('region', { name: 'Evidence' }).getByText('voted yes').first().waitFor()
    await expectAccessible(page)

    await fillIn()
    await page.getByLabel('Question').press('Control+Enter')
    await see('the answer is free')
    const second = page.waitForRequest((request) => request.method() === 'POST')
    await page.getByLabel('Question').press('Control+Enter')
    expect((await second).url()).toMatch(/\/asks\/quotes$/)
    await go('Past answers')
    await page.getByRole('searchbox').fill('“what YEAR” "bridge"?')
    await press('Search')
    await go(asked)
    await page.goBack()
    expect(await page.getByRole('searchbox').inputValue()).toContain('what YEAR')
    await go(asked)
    expect(await page.locator('.answer').textContent()).toBe('1931')

    await page.getByLabel('Follow-up question').fill('And the Eastwick mill?')
    await press('Continue')
    expect(await page.getByLabel('Understood as').inputValue()).toContain('In what year did the Eastwick mill open?')
    expect(await page.getByLabel('Unit').inputValue()).toBe('year')
    await press('Check it')
    await see('go there only as salted hashes')
    await page.goBack()
  })

  test('a bounty is forgotten at the second press, and the page says what stays', async () => {
    const id = page.url().match(/0x\w{64}/)[0]
    await press('Forget')
    await press('Yes, forget it for good')
    await see("On the chain, for good: the ask's answer.")
    await expectAccessible(page)
    expect((await node.call(`/bounties/${id}`)).error.message).toContain('has been forgotten')
  })

  test('a running bounty is stopped at the second press, and its report says so', async () => {
    node.holdNext()
    const { id } = await node.call('/bounties', { question: 'When was the Eastwick mill built?', budget: '2000000' })
    await page.goto(`${line.url}/bounties/${id}`)
    await see(/Careless own 1 won task/)
    await press('Stop')
    await expectAccessible(page)
    await press('Yes, stop it')
    await see('The bounty was stopped')
    node.release()
    await go('Read the report')
    await see('The poster stopped this bounty.')
  })

  libraryPageTests(node, () => ({ page, url: line.url }))
  draftTests(node, () => ({ page, url: line.url }))
}
