import { describe, expect, test } from 'vitest'
import { extract } from '../extract.ts'
import { plainText } from '../print.ts'

const open = (content, name = 'file.dat') => extract(Buffer.from(content), { name })
const documentOf = async (content, name) => (await open(content, name)).documents[0]
/** What the sender says, and what the sender only quotes. */
async function voices(content, name) {
  const { passages } = await documentOf(content, name)
  const said = (quoted) => passages.flatMap((each) => (each.quoted === quoted ? each.text : [])).join('\n')
  return { own: said(undefined), quoted: said(true) }
}

const header = 'From: Ines Roth <ines@mill.example>\nTo: ola@farm.example\nSubject: Re: Flour\n'
const saved = (body, type = 'text/plain; charset=utf-8') =>
  `${header}Date: Mon, 3 Mar 2025 23:30:00 -0800\nContent-Type: ${type}\n\n${body}`
const pasted = (body) => `${header}Sent: Monday, March 3, 2025 11:30 PM\n\n${body}`

describe.each(Object.entries({ saved, pasted }))('%s mail', (_, mail) => {
  test('has its sender, subject and the day on which it was sent there', async () => {
    expect(await documentOf(mail('A sack costs 21 euros.'))).toMatchObject({
      author: 'Ines Roth',
      title: 'Re: Flour',
      publishedAt: '2025-03-03',
    })
  })

  test.each([
    'On 1 Mar 2025, Ola wrote:\n> A sack costs 19 euros, as far as I can tell from\n> the list.',
    'On Sat, 1 Mar 2025 at 10:00, Ola Berg <\nola@farm.example> wrote:\n\n>> A sack costs 19 euros, as far as I can tell from the list.',
    'Am 01.03.2025 um 10:00 schrieb Ola:\nA sack costs 19 euros, as far as I can tell from the list.',
    '-----Original Message-----\nFrom: Ola\nSent: 1 March 2025\nSubject: Sacks\n\nA sack costs 19 euros, as far as I can tell from the list.',
    'Von: Ola\nGesendet: 1 March 2025\nBetreff: Flour\n\nA sack costs 19 euros, as far as I can tell from the list.',
  ])('does not say what it quotes: %j', async (history) => {
    const { own, quoted } = await voices(mail(`It is 21 euros now.\n\n${history}`))
    expect(own).toMatch(/Flour\nIt is 21 euros now\.$/)
    expect(quoted).toContain('A sack costs 19 euros, as far as I can tell from the list.')
  })

  test('keeps the answers between quoted lines', async () => {
    const { documents } = await open(mail('On 1 Mar 2025, Ola wrote:\n> Rye?\nSold out.\n\n> Spelt?\nIn May.'))
    expect(plainText(documents)).toContain('> Rye?\n\nSold out.\n\n> Spelt?\n\nIn May.')
  })
})

test('decodes a message', async () => {
  const part =
    'Content-Type: text/plain; charset=iso-8859-2\nContent-Transfer-Encoding: quoted-printable\n\nThe mill in =A3=F3d=BC op=\nens.'
  const { documents } = await open(saved(`--b\n${part}\n--b--`, 'multipart/mixed; boundary=b'))
  expect(plainText(documents)).toMatch(/\nThe mill in Łódź opens\.$/)
})

test.each(['windows-1252', 'utf-8'])('reads a body in windows-1252 that is declared as %s', async (charset) => {
  const bytes = Buffer.from(saved('The café opens.', `text/plain; charset=${charset}`), 'latin1')
  expect((await voices(bytes)).own).toContain('The café opens.')
})

test.each([
  '<div>On 1 Mar 2025, Ola wrote:</div><blockquote><p>It is 19.</p><blockquote>Or 18.</blockquote></blockquote>',
  '<hr><div><b>From:</b> Ola<br><b>Sent:</b> 1 March 2025<br><b>Subject:</b> Flour</div><p>It is 19.</p><p>Or 18.</p>',
])('finds the quotation in HTML mail: %s', async (history) => {
  const { own, quoted } = await voices(saved(`<p>It is 21.</p>${history}`, 'text/html'))
  expect(own).toMatch(/Flour\nIt is 21\.$/)
  expect(quoted).toContain('It is 19.\nOr 18.')
})

test.each(['notes.txt', 'notes.md'])('makes a section of each message that is pasted into %s', async (name) => {
  const second = 'From: Ola Berg\nDate: 5 March 2025\nSubject: Re: Flour\n\nAgreed.'
  const notes = await documentOf(`${pasted('It is 21.\n\n> Is it 19?')}\n\n${second}\n\n## To do\n\nOrder rye.`, name)
  expect(notes.author).toBeUndefined()
  expect(notes.passages.map(({ heading, text, quoted }) => [heading, text.split('\n').at(-1), quoted])).toEqual([
    ['Re: Flour, from Ines Roth, 2025-03-03', 'It is 21.', undefined],
    ['Re: Flour, from Ines Roth, 2025-03-03', 'Is it 19?', true],
    ['Re: Flour, from Ola Berg, 2025-03-05', 'Agreed.', undefined],
    ['To do', 'Order rye.', undefined],
  ])
})

test.each([
  'From: Kiel\nTo: Oslo\nDate: 3 March 2025',
  'Doses:\n> 5 mg is too much.',
  'In 1905 Einstein wrote:\nLight is quanta.',
])('takes no other text for mail: %j', async (text) => {
  const { author, passages } = await documentOf(text)
  expect({ author, passages }).toEqual({ passages: [{ text }] })
})
