// A library from its making to its deletion. It shares the page of `browserTests`.
import { expect, test } from 'vitest'
import { expectAccessible } from './chromium.ts'

const file = (name, text) => ({ name, mimeType: '', buffer: Buffer.from(text) })

export function libraryPageTests(node, open: () => { page; url: string }) {
  test('a library is filled, corrected and researched, its bounty names its files, and it is deleted', async () => {
    const { page, url } = open()
    const see = (text) => page.getByText(text).first().waitFor()
    const press = (name) => page.getByRole('button', { name }).click()
    const go = (name) => page.getByRole('link', { name, exact: true }).click()
    const name = 'Boats & <b>100%'

    await page.goto(`${url}/libraries#token=${node.token}`)
    await page.getByLabel('Name of a new library').fill(name)
    await press('Create')
    const files = [file('scan7.md', 'We opened the boatyard in 1950.'), file('torn.pdf', '%PDF-1.4 cut short')]
    await page.getByLabel('Drop documents here').setInputFiles(files)
    await see('Not read: It is corrupt')
    await press('Remove torn.pdf')
    await press('Yes, remove it')
    await see('Removed: torn.pdf')
    await page.getByLabel('Replace scan7.md').setInputFiles(file('scan8.md', 'We opened the boatyard in 1951.'))
    await press('Correct scan8.md')
    await page.getByLabel('About').fill('Corvane Marine')
    await expectAccessible(page)
    await press('Save')
    await see('About, corrected')

    await go('Research it')
    await page.getByRole('textbox', { name: 'Question' }).fill('When did Corvane Marine open the boatyard?')
    await press('Post for')
    await see(`From ${name}: scan8.md`)
    const id = new URL(page.url()).pathname.split('/')[2]
    await node.events(id)
    expect((await node.call(`/bounties/${id}/result`)).claims).toMatchObject([
      { quote: 'We opened the boatyard in 1951.', source: { id: 'scan8.md', subject: 'Corvane Marine' } },
    ])
    await go('Bounties')
    await page.getByRole('listitem').getByText(`From ${name}: scan8.md`).waitFor()

    await go('Libraries')
    await go(name)
    await press('Delete')
    await press('Yes, delete it for good')
    await see(`until they are forgotten: ${id.slice(0, 10)}`)
  })
}
