import { expect, onTestFinished, test } from 'vitest'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { unreadFor } from '../evidence/unread.ts'
import { memoryLibrary } from '../testing/memoryPorts.ts'
import { testSwarm } from '../testing/testSwarm.ts'
import { describeAsk } from './outline.ts'

const unread = (subject) => ({ kind: 'skipped', subject, message: 'It is encrypted.', unread: true })
const question = 'When does the warehouse lease end?'

async function research(notices, request, documents = { menu: 'Soup costs five euros.' }) {
  const librarian = { role: 'librarian', notices: () => notices, library: memoryLibrary(documents) }
  const swarm = await testSwarm({ roles: { librarian } })
  onTestFinished(swarm.stop)
  const { result, bundle } = await swarm.research(question, request)
  expect((await verifyBundle(bundle)).faults).toEqual([])
  return { ...result, opening: result.report.markdown.split('\n\n')[1] }
}

test.each([
  [
    'When do the warehouse leases end?',
    ['a/Lease.pdf', 'WarehouseLease2024.pdf', 'scan.pdf'],
    ['WarehouseLease2024.pdf'],
  ],
  ['What is the VAT rate in 2024?', ['what-2024.pdf', 'mail.zip/vat_notes.doc'], ['mail.zip/vat_notes.doc']],
  ['Which PDF is the newest?', ['scan.pdf'], []],
  ['仓库租约何时到期？', ['菜单.pdf', '租约.pdf'], ['租约.pdf']],
])('the likely source of %j', (asked, names, likely) => {
  const told = unreadFor([{ ...unread('warehouse lease VAT'), unread: undefined }, ...names.map(unread)], asked)
  expect(told).toHaveLength(names.length)
  expect(told.flatMap((notice) => (notice.likely ? notice.subject : []))).toEqual(likely)
})

test('the likely source heads the report, however many others were left out', async () => {
  const others = Array.from({ length: 300 }, (_, at) => unread(`${at}.png`))
  const result = await research([...others, unread('lease.pdf')])
  expect(result).toMatchObject({ status: 'unanswered', unread: { sources: ['lease.pdf'], likely: true } })
  expect(result.opening).toBe('**A likely source could not be read: lease.pdf**')
  expect(result.report.markdown).not.toContain('found in the sources')
})

test('a file whose name tells nothing may still be the one', async () => {
  const { opening } = await research(['1.pdf', '2.pdf', '3.pdf', '4.pdf'].map(unread))
  expect(opening).toBe('**No answer was found, but not every source could be read: 1.pdf, 2.pdf, 3.pdf and others**')
})

test('an ask has it as its cause and its headline', async () => {
  const { ask, opening } = await research([unread('lease.pdf')], { ask: { format: { type: 'text' } } })
  expect([ask.cause, describeAsk(ask).headline]).toEqual(['unread', 'A likely source could not be read: lease.pdf'])
  expect(opening).toContain('lease.pdf')
})

test('a file that was read in part is not unread, and an answer stands as it is', async () => {
  const inPart = await research([{ kind: 'skipped', subject: 'lease.pdf', message: 'Hidden text was left out.' }])
  expect(inPart.opening).toBe('> One researcher found nothing. No second one confirmed it.')
  const answered = await research([unread('lease.pdf')], {}, { deed: 'The warehouse lease ends in 2031.' })
  expect([answered.status, answered.unread]).toEqual(['answered', undefined])
})

test('an answered report says what was dropped only of the files that it cites', async () => {
  const dropped = (subject) => ({ kind: 'skipped', subject, message: 'Left out hidden text.', partial: true })
  const documents = { lease: 'The warehouse lease ends in 2031.', menu: 'Soup costs five euros.' }
  const { status, notices, report } = await research([dropped('lease'), dropped('menu')], undefined, documents)
  expect([status, notices.length]).toEqual(['answered', 2])
  expect(report.markdown.match(/^- \w+: Left out.*/gm)).toEqual(['- lease: Left out hidden text.'])
})

const wikipedia = (kind, more) => ({ kind, subject: 'Wikipedia', message: `It is ${kind}.`, ...more })

async function searching(notices, request) {
  const held = memoryLibrary({ menu: 'The warehouse canteen sells soup.' })
  const search = (_query, options, context) => {
    for (const notice of notices) context.notify(notice)
    return held.search('zebra', options, context)
  }
  const swarm = await testSwarm({ roles: { librarian: { role: 'librarian', library: { ...held, search } } } })
  onTestFinished(swarm.stop)
  const { result, bundle } = await swarm.research(question, request)
  expect((await verifyBundle(bundle)).faults).toEqual([])
  return { ...result, opening: result.report.markdown.split('\n\n')[1] }
}

test('refused searches are the headline, however many links were dead, and cost what finding nothing does', async () => {
  const dead = Array.from({ length: 70 }, (_, at) => ({ kind: 'skipped', subject: `${at}`, message: 'It is dead.' }))
  const refused = await searching([...dead, wikipedia('rate-limited', { search: true })])
  expect(refused.opening).toBe('**Searches were refused by: Wikipedia**')
  expect(refused.unread).toMatchObject({ sources: ['Wikipedia'], search: 'refused' })
  expect(refused.report.markdown).not.toContain('found in the sources')

  const waited = await searching([wikipedia('waiting')])
  expect([waited.status, waited.unread, waited.notices]).toEqual(['unanswered', undefined, []])
  expect(refused.settlement.refund).toBe(waited.settlement.refund)
})

test('an ask whose searches failed says so', async () => {
  const { ask } = await searching([wikipedia('down', { search: true })], { ask: { format: { type: 'text' } } })
  expect(describeAsk(ask).headline).toBe('Searches failed at: Wikipedia')
})

test('a late page is left out only if no search had it in the end', async () => {
  const page = (kind, subject) => ({ kind, subject, message: `It is ${kind}.` })
  const { report } = await searching([page('late', 'slow'), page('late', 'stuck'), page('arrived', 'slow')])
  expect(report.markdown.match(/^- (slow|stuck).*/gm)).toEqual(['- stuck: It is late.'])
  const read = await searching([page('late', 'slow'), page('arrived', 'slow')])
  expect([read.status, read.notices]).toEqual(['unanswered', []])
})
