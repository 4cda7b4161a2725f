// Reading a report, and checking someone else's.
import { globSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { drawnPdf, text } from '../../providers/test/drawnPdf.ts'
import { expectAccessible, sharedTab } from './chromium.ts'

const question = 'By how much did net sales grow from 2022 to 2023?'
const rows = [
  ['', '2022', '2023'],
  ['Gross orders', '$1,500', '$1,200'],
  ['Net sales', '$1,200', '$1,500'],
  ['Wages', '$777', '$888'],
]
const accounts = drawnPdf([
  [
    text('Statement of income', 100, 170),
    rows.map((row, at) => row.map((cell, column) => text(cell, 100 + column * 150, 200 + at * 20))),
  ],
])
const documents = [{ name: 'accounts.pdf', base64: Buffer.from(accounts).toString('base64') }]

const fileOf = (name, content) => ({ name, mimeType: '', buffer: Buffer.from(content) })
const focusOn = (page) =>
  page.evaluate(() => {
    const element = document.activeElement
    return element === document.body ? '' : (element.ariaLabel ?? (element.closest('label') ?? element).textContent)
  })

export function readingTests(node) {
  const open = sharedTab(node)
  let id

  test('an unknown address says so in the app, and in the API only once the token is given', async (context) => {
    expect((await fetch(`${node.url}/v1/nowhere`)).status).toBe(401)
    expect((await node.call('/nowhere')).error.name).toBe('Gateway.NotFound')
    for (const path of ['/nowhere', '/agents/7', '/bounties/a/b']) {
      const page = await open(context, path)
      await page.getByRole('heading', { name: 'There is no such page' }).waitFor()
    }
    expect((await fetch(`${node.url}/nowhere`)).status).toBe(404)
  })

  test('the focus stays near a file that was removed', async (context) => {
    const page = await open(context, '/')
    await page.locator('input[type=file]').setInputFiles([fileOf('a.txt', 'a'), fileOf('b.txt', 'b')])
    await page.getByLabel('Remove a.txt').press('Enter')
    await expect.poll(() => focusOn(page)).toBe('Remove b.txt')
    await page.keyboard.press('Enter')
    await expect.poll(() => focusOn(page)).toContain('Drop documents here')
  })

  test('the focus goes to the report when it is opened, and stays with a rating', async (context) => {
    const page = await open(context, '/agents')
    const running = await node.call('/bounties', { question, documents, budget: '1000000' })
    id = running.id
    // However soon it ends, the page first sees it running.
    await page.route(`**/v1/bounties/${id}`, (route) => route.fulfill({ json: running }), { times: 1 })
    await page.goto(`${node.url}/bounties/${id}`)
    await page.getByRole('link', { name: 'Read the report' }).press('Enter')
    await page.getByLabel('4 of 5').waitFor()
    expect.soft(await focusOn(page)).toBe('Report')
    await page.getByLabel('4 of 5').check()
    await page.getByRole('button', { name: 'Send rating' }).press('Enter')
    await page.getByText('You rated it 4 of 5.').waitFor()
    await expect.poll(() => focusOn(page)).toContain('You rated it 4 of 5.')
  })

  test('at 360 pixels the header keeps its line, the follow-up box is whole, and the evidence leaves its sentence in view', async (context) => {
    const page = await open(context, `/bounties/${id}`, 360)
    const sentence = page.locator('.report').getByRole('link').last()
    await sentence.waitFor()
    const [brand, theme] = await Promise.all(
      [page.locator('.brand'), page.getByLabel('Dark theme')].map((each) => each.boundingBox()),
    )
    expect.soft(theme.y).toBeLessThan(brand.y + brand.height)

    const isCut = await page.getByLabel('Follow-up question').evaluate((box) => {
      box.value = box.placeholder
      return box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight
    })
    expect.soft(isCut).toBe(false)

    await sentence.evaluate((element) => element.scrollIntoView({ block: 'end' }))
    await sentence.click()
    const evidence = page.getByRole('region', { name: 'Evidence' })
    await evidence.getByText('voted yes').waitFor()
    const [words, sheet] = await Promise.all([sentence.boundingBox(), evidence.boundingBox()])
    expect(words.y).toBeGreaterThanOrEqual(0)
    expect(words.y + words.height).toBeLessThanOrEqual(sheet.y)
  })

  test('a calculation opens its working, and each operand its cell on the page, until the file changes', async (context) => {
    const page = await open(context, `/bounties/${id}`)
    const evidence = page.getByRole('region', { name: 'Evidence', exact: true })
    const markAt = () =>
      evidence
        .locator('.page mark')
        .evaluate(({ style }) => [style.left, style.top].map((each) => Number.parseInt(each, 10)))
    await page.locator('.report').getByRole('link').first().click()
    await evidence.getByRole('button', { name: '$1,200' }).first().click()
    expect(await markAt()).toEqual([42, 27])
    await evidence.getByRole('button', { name: '$1,500' }).click()
    expect(await markAt()).toEqual([67, 27])
    await expectAccessible(page)

    await evidence.getByRole('button', { name: 'Enlarge' }).click()
    await page.getByRole('dialog').getByRole('img', { name: 'Page 1' }).waitFor()
    await page.keyboard.press('Escape')
    await expect.poll(() => focusOn(page)).toBe('Enlarge')

    const zip = await node.fetch(`/v1/bounties/${id}/files/bundle.zip`)
    const shared = Buffer.concat(Object.values(unzipSync(new Uint8Array(await zip.arrayBuffer())))).toString()
    for (const unshared of ['Wages', 'jpeg', node.box.home]) expect(shared).not.toContain(unshared)

    const [kept] = globSync('**/accounts.pdf', { cwd: node.box.home })
    writeFileSync(join(node.box.home, kept), 'Something else.')
    await evidence.getByRole('button', { name: '$1,200' }).first().click()
    await evidence.getByText('The file has changed since it was read.').waitFor()
    expect(await evidence.locator('mark').allTextContents()).toEqual(['$1,200'])
  })

  test("someone else's report is refused alone, and with its sources has each sentence marked", async (context) => {
    const page = await open(context, '/check')
    const report =
      '# Sales <img src=x>\n\nNet sales were $1,500 in 2023. Net sales were $1,300 in 2022.\n\nIt rained [1](rain.txt).'
    await page.locator('input[type=file]').setInputFiles(fileOf('draft.md', report))
    await page.getByLabel('Fetch the public web pages').uncheck()
    await page.getByRole('button', { name: 'Check it' }).click()
    await page.getByText('There is nothing to check draft.md against.').waitFor()
    await page.locator('input[type=file]').setInputFiles(fileOf('accounts.pdf', accounts))
    await page.getByRole('button', { name: 'Check it against 1 file' }).click()
    await page.getByRole('link', { name: 'Agents' }).click()
    await page.goBack()
    await page.getByText('3 of 3 sentences checked').waitFor()
    expect(await page.locator('.checked').allTextContents()).toEqual([
      expect.stringMatching(/^SupportedNet sales were \$1,500.*The table bears it out.*accounts\.pdf, p\. 1$/),
      expect.stringMatching(/^UnsupportedNet sales were \$1,300.*The table says otherwise.*\$1,200/),
      expect.stringMatching(/^UnverifiableIt rained.*rain\.txt could not be read/),
    ])
    expect(await page.locator('main img').count()).toBe(0)
    await expectAccessible(page)
  })
}
