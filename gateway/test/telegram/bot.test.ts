import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { forgetCards } from '../../../host/src/forget/cards.ts'
import { Refusal } from '../../src/callers/refusal.ts'
import { openBotApi } from '../../src/telegram/botApi.ts'
import { alice, asked, bob, eagerClock, quote, rig, stranger, team } from './rig.ts'
import { refusal, token, tooMany } from './standIn.ts'

const answered = /Answer: Yes/
const ticketIn = ({ text }) => /\?start=([\w-]{1,64})$/m.exec(text)[1]

describe('a payment is neither lost nor doubled', () => {
  test('by a double tap, or by every update coming again at each stage', async () => {
    const { telegram, gateway, card, idle, kept } = await rig()
    const message = await card()
    telegram.repeat()
    await idle()
    expect(gateway.paid).toEqual([])
    const told = await Promise.all([telegram.taps(alice, message), telegram.taps(alice, message)])
    expect(told).toEqual([undefined, 'This is under way already.'])
    telegram.repeat()
    await idle()
    telegram.repeat()
    await idle()
    expect(gateway.paid).toMatchObject([{ budget: '5000000', format: { type: 'bool' }, fresh: false }])
    expect([telegram.messages, kept()]).toEqual([[expect.objectContaining({ buttons: [] })], []])
    expect(message.text).toMatch(answered)
  })

  test.each([
    ['before the quote', 'quoteAsk', false],
    ['before the escrow', 'ask', false],
    ['after the escrow, before the card knows of it', 'ask', true],
  ])('by a stop %s', async (_, method, isDone) => {
    const { telegram, gateway, card, start, stop, idle } = await rig()
    const message = await card()
    const [real, stopped] = [gateway[method], Promise.withResolvers()]
    gateway[method] = async (...given) => {
      if (isDone) await real(...given)
      stopped.resolve(stop())
      throw new Error('Interrupted.')
    }
    void telegram.taps(alice, message)
    await stopped.promise
    gateway[method] = real
    await start()
    telegram.repeat()
    await idle()
    expect([gateway.paid.length, telegram.messages.length, message.text]).toEqual([
      1,
      1,
      expect.stringMatching(answered),
    ])
  })

  test('by a tap while the bot is down, or a stop while the swarm works', async () => {
    const { telegram, gateway, card, start, stop, idle } = await rig()
    const { work } = gateway
    gateway.work = async function* (signal) {
      yield { type: 'task', task: 1, aspect: 'When did it open?' }
      await once(signal, 'abort')
    }
    const message = await card()
    await stop()
    void telegram.taps(alice, message)
    await start()
    await telegram.shows(/Task 1: When did it open/)
    await stop()
    gateway.work = work
    await start()
    await idle()
    expect([gateway.paid.length, telegram.messages.length, message.text]).toEqual([
      1,
      1,
      expect.stringMatching(answered),
    ])
  })
})

describe('nothing is paid', () => {
  test('for a card that was cancelled, or is over an hour old', async () => {
    const { telegram, gateway, card, clock, idle, kept } = await rig()
    const [first, second, third] = [await card(), await card(), await card()]
    const [pay, cancel] = first.buttons
    await telegram.taps(alice, first, cancel)
    expect(await telegram.taps(alice, first, pay)).toBe('This card is closed.')
    clock.atMs += 3_600_001
    await telegram.taps(alice, second)
    await idle()
    expect(first.text).toContain('Cancelled. Nothing was paid.')
    for (const { text } of [second, third]) expect(text).toContain('not confirmed within an hour')
    expect([gateway.paid, kept()]).toEqual([[], []])
  })

  test('on other terms than the card showed, as when a private question would now be public', async () => {
    const { telegram, gateway, card, idle } = await rig()
    const { preview } = gateway
    gateway.preview = { ...preview, disclosure: 'Only a hash of the question is public.' }
    const message = await card()
    gateway.preview = preview
    await telegram.taps(alice, message)
    await idle()
    expect([gateway.paid, message.text]).toEqual([[], expect.stringMatching(/will be public.*card has changed/s)])
    await telegram.taps(alice, message)
    await telegram.shows(answered)
  })

  test('past the cap, and the button stays for later', async () => {
    const { telegram, gateway, card, idle } = await rig()
    gateway.ask = () => Promise.reject(new Refusal('OverCap', 'The cap is spent.', 'Pay with your own wallet.'))
    const message = await card()
    await telegram.taps(alice, message)
    await idle()
    expect(message.text).toContain('Nothing was paid. The cap is spent. Try again later')
    expect(message.buttons).toHaveLength(2)
  })

  test('for an earlier answer, which is verified too, unless its own button is pressed', async () => {
    const { telegram, gateway, card, idle, folder, kept } = await rig()
    gateway.preview.earlier = gateway.earlier
    const [done, again] = [await card(), await card(), await card()]
    const { text } = done
    expect(text).toMatch(/answer is free.\nAnswer: Yes.*opened in 1974.*Verified.*Risk of no answer.*Price/s)
    await telegram.taps(alice, done, done.buttons[1])
    await idle()
    expect([done.text, done.buttons, gateway.paid]).toEqual([text, [], []])
    await telegram.taps(alice, again)
    await idle()
    expect(gateway.paid).toMatchObject([{ fresh: true }])

    expect(forgetCards(folder, { shown: { id: '0x1234' } })).toBe(0)
    expect([forgetCards(folder, { shown: { id: asked.result.bounty } }), kept()]).toEqual([1, []])
    gateway.preview.earlier = { ...gateway.earlier, answers: [], claims: [] }
    expect((await card()).text).toMatch(/Answer: Yes\n1 of 1 critic.*\nRead from the chain/)
  })

  test('for more open cards than a user, or all users, may have', async () => {
    const { telegram, gateway, card, kept } = await rig()
    for (let count = 0; count < 10; count++) await card()
    telegram.says(alice, '/ask Is it open?')
    await telegram.shows(/You have 10 open cards/)
    await card(undefined, { user: bob })
    const pathOf = (name) => join(gateway.folder, 'cards', name)
    const copy = JSON.stringify({ ...JSON.parse(readFileSync(pathOf(kept()[0]))), user: stranger })
    for (let count = 11; count < 1000; count++) writeFileSync(pathOf(`${count}.json`), copy)
    telegram.says(bob, '/ask Is it open?')
    await telegram.shows(/1000 cards are open/)
  })
})

describe('who may use it', () => {
  test('a stranger, a group that was not named and an anonymous sender are told what to do', async () => {
    const { telegram, gateway } = await rig()
    gateway.quoteAsk = () => expect.unreachable()
    telegram.says(stranger, '/ask Is it open?')
    telegram.says(alice, '/ask@other_bot Is it open?', { chat: team })
    telegram.says(alice, 'Is it open?', { chat: team })
    telegram.says(stranger, '/ask Is it open?', { chat: team })
    telegram.says(alice, '/ask@Swarm_bot Is it open?', { chat: -5 })
    telegram.says(alice, '/ask Is it open?', { chat: team, sender_chat: { id: team } })
    await telegram.until(() => telegram.messages.length === 4)
    expect(telegram.messages.map(({ chat, text }) => `${chat} ${/--\S+|own name/.exec(text)}`).sort()).toEqual([
      '-1001 --user=99',
      '-1001 own name',
      '-5 --group=-5',
      '99 --user=99',
    ])
  })

  test("in a group only the asker can press, and the answer stays in the question's topic", async () => {
    const { telegram, gateway, card, idle } = await rig()
    const message = await card(undefined, { chat: team, is_topic_message: true, message_thread_id: 7 })
    for (const button of message.buttons) expect(await telegram.taps(bob, message, button)).toMatch(/^Only the one/)
    await idle()
    expect([gateway.paid, message.buttons.length]).toEqual([[], 2])
    expect(telegram.calls.find(({ method }) => method === 'sendMessage').message_thread_id).toBe(7)
  })

  test('a user who was taken off the list cannot use an old card', async () => {
    const { telegram, gateway, card, start, stop, idle } = await rig()
    const message = await card()
    await stop()
    void telegram.taps(alice, message)
    await start({ users: [bob] })
    await idle()
    expect(gateway.paid).toEqual([])
  })

  test('with --anyone a stranger gets a report, but none that is private, and none by a made-up link', async () => {
    const { telegram, card } = await rig({ anyone: true })
    await telegram.taps(stranger, await card('/research When did the dam open?', { user: stranger }))
    const report = await telegram.shows(/Full report/)
    expect(report.text).toMatch(/1 of 1 critic approved this evidence:\n“The dam opened in 1974.”\nFrom dam/)
    telegram.says(stranger, `/start ${ticketIn(report)}`)
    expect((await telegram.until(() => telegram.messages.find(({ file }) => file))).file.text).toContain(quote)

    await telegram.taps(alice, await card())
    const ticket = ticketIn(await telegram.shows(answered))
    telegram.says(stranger, `/start ${ticket}`)
    telegram.says(alice, `/start ${'A'.repeat(16)}${ticket.slice(16)}`)
    await Promise.all([/quotes my operator's documents/, /no link of mine/].map(telegram.shows))
    expect(telegram.messages.filter(({ file }) => file)).toHaveLength(1)
  })
})

describe('the message', () => {
  test.each([
    ['a bundle that was changed', /fails the audit/],
    ['a chain that is out of reach', /cannot be reached to verify/],
  ])('has no answer from %s', async (fault, said) => {
    const { telegram, gateway, card } = await rig()
    const forged = Buffer.from(JSON.stringify({ ...asked.result, ask: { ...asked.result.ask, display: 'No' } }))
    if (fault.includes('chain')) gateway.ledger = undefined
    else gateway.bounties.bundle = () => new Map([...asked.bundle, ['result.json', forged]])
    gateway.work = async function* () {
      yield { type: 'answer', critic: '0x1', display: 'Yes' }
    }
    await telegram.taps(alice, await card())
    expect((await telegram.shows(said)).versions.join()).not.toMatch(/Yes|Answer:/)
  })

  test("keeps a user's text as text, on one line, and fits however much there is to say", async () => {
    const { telegram, gateway, card } = await rig()
    gateway.preview.warnings = Array(20).fill({ message: '😀'.repeat(400) })
    const words = 'Is 😀 <b>*it*</b> [at](https://a.example) /ask @all\u202e\nPrice: free?'
    const { text, entities } = await card(`/ask ${words} | ${'a'.repeat(200)} | b`)
    const code = entities.filter(({ type }) => type === 'code').map((at) => text.substr(at.offset, at.length))
    expect(code).toEqual([words.replace('\u202e\n', ' ')])
    expect(text).toMatch(/\n…\n\nRisk of no answer.*\n.*will be public.*\nPrice: up to 5.00/)
    expect(telegram.calls.filter((call) => 'parse_mode' in call)).toEqual([])
  })

  test('is edited no faster than a group allows, waits as long as it is told, and outlasts an outage', async () => {
    const { telegram, gateway, card, warnings } = await rig()
    gateway.work = async function* () {
      for (let task = 1; task <= 200; task++) yield { type: 'task', task, aspect: 'When?' }
      await telegram.shows(/Task 200/)
    }
    const message = await card(undefined, { chat: team })
    const page = `Cannot POST /bot${token}/editMessageText`
    telegram.failNext('editMessageText', tooMany(90), page, refusal(500, page))
    await telegram.taps(alice, message)
    await telegram.shows(answered)
    const times = telegram.calls.filter(({ chat_id }) => chat_id === team).map(({ atMs }) => atMs)
    const gaps = times.slice(1).map((atMs, at) => atMs - times[at])
    expect(gaps[2]).toBeGreaterThanOrEqual(90_000)
    expect(Math.min(...gaps.toSpliced(3, 1))).toBeGreaterThanOrEqual(3000)
    expect(message.versions.length).toBeLessThan(8)
    expect(warnings).toEqual([expect.stringContaining('Cannot POST /bot7000000001:…/editMessageText')])
  })

  test('is sent anew if it was deleted, and an unpaid one is given up if the bot is blocked', async () => {
    const { telegram, card, idle, kept, warnings } = await rig()
    const [deleted, blocked] = [await card(), await card()]
    deleted.deleted = true
    await telegram.taps(alice, deleted)
    await idle()
    expect(telegram.messages[2].text).toMatch(answered)
    telegram.failNext('editMessageText', refusal(403, 'Forbidden: bot was blocked by the user'))
    await telegram.taps(alice, blocked, blocked.buttons[1])
    await idle()
    expect([kept(), warnings]).toEqual([[], [expect.stringContaining('blocked by the user')]])
  })
})

test('a flood, an update of another shape and a damaged card stop nothing', async () => {
  const { telegram, gateway, card, warnings } = await rig()
  await card()
  writeFileSync(join(gateway.folder, 'cards', 'torn.json'), '{"id":')
  telegram.deliver({ message: { text: 7 } }, { callback_query: { id: '1' } }, { poll: {} })
  for (let count = 0; count < 50; count++) telegram.says(stranger, '/help')
  await card()
  expect(telegram.messages.filter(({ chat }) => chat === stranger).length).toBeLessThanOrEqual(5)
  expect(warnings).toEqual([expect.stringContaining('torn.json cannot be read')])
})

test('a second poller, a bad token and a dead server each give a cause and a fix, without the token', async () => {
  const { telegram, ended, idle } = await rig()
  const usual = { token, apiUrl: telegram.url, clock: eagerClock(), signal: new AbortController().signal, warn() {} }
  const second = await openBotApi(usual)
  await idle()
  await telegram.until(() => telegram.calls.some(({ offset }) => offset))
  const polled = second.updates()
  const errors = [await ended()]
  telegram.says(alice, 'Hello')
  await polled
  errors.push(await openBotApi({ ...usual, token: `${token}1` }).catch((error) => error))
  telegram.close()
  errors.push(await openBotApi(usual).catch((error) => error))
  expect(errors.map(({ message, fix }) => `${message} ${fix}`)).toEqual([
    expect.stringMatching(/Conflict.*Stop the other program/),
    expect.stringMatching(/Unauthorized.*@BotFather/),
    expect.stringMatching(/cannot be reached.*ECONNREFUSED.*Check the connection/),
  ])
  for (const { stack, cause } of errors) expect([stack.includes(token.slice(11)), cause]).toEqual([false, undefined])
})
