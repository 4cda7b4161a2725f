import { readFileSync } from 'node:fs'
import { zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { docx } from '../../../test/files.ts'
import { extract } from '../extract.ts'
import { plainText } from '../print.ts'
import { containerLimits } from './limits.ts'
import { withMembers } from './members.ts'

const open = (content, name = 'file.dat') => extract(Buffer.from(content), { name })
const pack = (files, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, each]) => [name, Buffer.from(each)])), { level }),
  )
/** Each document's path inside the file, with its last line. */
const contents = ({ documents }) =>
  documents.map(({ part, passages }) => [part, passages.at(-1).text.split('\n').at(-1)])
const reasons = ({ unread }) => unread.map(({ part, reason }) => `${part}: ${reason}`)

const mail = (subject, body, type = 'text/plain') =>
  `From: Ines <ines@mill.example>\nSubject: ${subject}\nContent-Type: ${type}\n\n${body}\n`
const mixed = (...parts) => mail('Prices', `--b\n${parts.join('\n--b\n')}\n--b--`, 'multipart/mixed; boundary=b')
const attached = (name, content, header = 'Content-Disposition: attachment') =>
  `Content-Type: ${name.endsWith('png') ? 'image/png' : 'application/octet-stream'}; name="${name}"\n${header}\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64')}`

describe('a ZIP', () => {
  test('is read as a folder, and names what it cannot read', async () => {
    const files = {
      'notes/a.txt': 'Rye.',
      '../b.docx': docx(['Oats.']),
      'more.zip': pack({ 'c.csv': 'Kind,Sacks\nSpelt,4' }),
      '__MACOSX/._a.txt': 'Junk.',
      'broken.pdf': '%PDF-1.4',
    }
    const read = await open(pack(files, 0))
    expect(contents(read)).toEqual([
      ['notes/a.txt', 'Rye.'],
      ['b.docx', 'Oats.'],
      ['more.zip/c.csv', 'Kind: Spelt; Sacks: 4.'],
    ])
    expect(reasons(read)).toEqual([expect.stringMatching(/^broken.pdf: It is corrupt/)])
    expect(plainText(read.documents)).toMatch(/^\[file notes\/a.txt\]\n\nRye\./)
  })

  test('does not pass on damaged or encrypted files', async () => {
    const bytes = pack({ 'locked.txt': 'Rye.', 'damaged.txt': 'Sacks: 40' }, 0)
    bytes.write('9', bytes.indexOf('Sacks: 40') + 7)
    for (const flags of [6, bytes.indexOf('PK\x01\x02') + 8]) bytes[flags] |= 1
    await expect(open(bytes)).rejects.toMatchObject({
      message: 'It holds nothing that can be read.',
      fix: expect.stringMatching(/locked.txt: It is encrypted.*damaged.txt: It is corrupt/),
    })
  })

  test('is refused before it is unpacked, if it would be too large', async () => {
    const bytes = pack({ 'a.txt': 'Rye.' })
    bytes.writeUInt32LE(2 ** 30, bytes.indexOf('PK\x01\x02') + 24)
    await expect(open(bytes)).rejects.toThrow('more than the limit of 400 MiB')
  })

  test('is opened only so deep', async () => {
    let bytes = pack({ 'deep.txt': 'Oats.' })
    for (let depth = 0; depth < containerLimits.depth; depth++) bytes = pack({ 'a.txt': 'Rye.', 'z.zip': bytes })
    const read = await open(bytes)
    expect(read.documents).toHaveLength(containerLimits.depth)
    expect(reasons(read)).toEqual([expect.stringContaining('deep.txt: It is packed more than 5 deep')])
  })
})

test.each([
  [{ files: 2 }, 'c: It is past the limit of 2 files'],
  [{ bytes: 2 ** 20 }, 'b: It and 1 more are past the limit of 1 MiB'],
  [{ timeMs: 0 }, 'a: It and 2 more are past the limit of 0 minutes'],
])('what lies past %j is named once', async (limit, reason) => {
  const document = { documents: [{ passages: [{ text: 'Rye.' }] }], warnings: [] }
  const members = ['a', 'b', 'c'].map((name) => ({ name, bytes: new Uint8Array(2 ** 20) }))
  const read = await withMembers({ ...document, members }, async () => document, { ...containerLimits, ...limit })
  expect(reasons(read)).toEqual([expect.stringContaining(reason)])
})

describe('mail', () => {
  test('each attachment is a document, but no logo or signature is', async () => {
    const read = await open(
      mixed(
        '\nSee these.',
        attached('prices.docx', docx(['Rye is 21.'])),
        attached('prices.docx', docx(['Oats are 9.'])),
        `Content-Type: message/rfc822\n\n${mail('Earlier', 'It was 19.')}`,
        attached('logo.png', 'png', 'Content-ID: <logo>'),
        attached('smime.p7s', 'signed'),
        attached('empty.pdf', ''),
      ),
    )
    expect(contents(read)).toEqual([
      [undefined, 'See these.'],
      ['prices.docx', 'Rye is 21.'],
      ['prices (2).docx', 'Oats are 9.'],
      ['attachment.eml', 'It was 19.'],
    ])
    expect(reasons(read)).toEqual([expect.stringMatching(/^empty.pdf: It is empty/)])
  })

  test('its HTML is read where its plain text would mislead', async () => {
    const parts = '--b\n\nPay 3844.\n--b\nContent-Type: text/html\n\nPay <s>38</s>44.\n--b--'
    expect(contents(await open(mail('Fee', parts, 'multipart/alternative; boundary=b')))).toEqual([
      [undefined, 'Pay 44.'],
    ])
  })

  test('a mailbox is its messages', async () => {
    const messages = [
      mail('Rye', 'Sold out.\n\n>From May it is back.\nFrom 2026 on, too.'),
      mixed('\nHere.', attached('a.txt', 'Oats.')),
    ]
    const read = await open(
      messages.map((each) => `From ines@mill.example Mon Mar  3 09:00:00 2025\n${each}\n`).join(''),
    )
    expect(read.documents.map(({ part }) => part)).toEqual(['00001.eml', '00002.eml', '00002.eml/a.txt'])
    expect(plainText(read.documents)).toContain('Sold out.\nFrom May it is back.\nFrom 2026 on, too.')
  })

  test('a mailbox has a limit on its messages', async () => {
    const mailbox = 'From a 2025\nFrom: a\n\n'.repeat(containerLimits.files + 1)
    await expect(open(mailbox)).rejects.toThrow('more than the limit of 50,000 messages')
  })

  test('a message from Outlook', async () => {
    const read = await open(readFileSync(new URL('../../../test/fixtures/flour.msg', import.meta.url)))
    expect(read.documents[0]).toMatchObject({ title: 'Flour in Łódź', author: 'Ines Roth', publishedAt: '2025-03-03' })
    expect(contents(read)).toEqual([
      [undefined, 'A sack costs 44 € in Łódź.'],
      ['prices.csv', 'Kind: Rye; Price: 21.'],
    ])
  })
})

describe('an EPUB', () => {
  const chapter = (body) =>
    `<?xml version="1.0"?><html><head><title/><link rel="stylesheet" href="../book.css"/></head><body>${body}</body></html>`
  const book = {
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfile full-path="OPS/book.opf"/></container>',
    'OPS/book.opf': `<package><metadata><dc:title>The Mill</dc:title><dc:creator>Ines Roth</dc:creator><dc:date>2019</dc:date></metadata>
      <manifest><item id="b" href="text/b.xhtml"/><item id="a" href="text/part%20a.xhtml"/><item id="c" href="lost.xhtml"/></manifest>
      <spine><itemref idref="a"/><itemref idref="b"/><itemref idref="c"/></spine></package>`,
    'OPS/book.css': '.note { vertical-align: super }',
    'OPS/text/b.xhtml': chapter('<h1>Later</h1><p>It closed<span epub:type="pagebreak">12</span> in 1950.</p>'),
    'OPS/text/part a.xhtml': chapter('<h1>Early</h1><p>It opened in 1820<span class="note">1</span>.</p>'),
  }

  test('is its chapters in order', async () => {
    expect(await open(pack(book))).toMatchObject({
      documents: [
        {
          title: 'The Mill',
          author: 'Ines Roth',
          publishedAt: '2019',
          passages: [
            { heading: 'Early', text: 'It opened in 1820¹.' },
            { heading: 'Later', text: 'It closed in 1950.' },
          ],
        },
      ],
      warnings: [expect.stringContaining('OPS/lost.xhtml')],
    })
  })

  test('is refused when it is locked', async () => {
    const lock = '<encryption><CipherReference URI="OPS/text/b.xhtml"/></encryption>'
    await expect(open(pack({ ...book, 'META-INF/encryption.xml': lock }))).rejects.toThrow('DRM')
  })
})
