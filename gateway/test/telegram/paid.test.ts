import { once } from 'node:events'
import { expect, test } from 'vitest'
import { forgetCards } from '../../../host/src/forget/cards.ts'
import { failure } from '../../src/callers/repeats.ts'
import { alice, bob, rig } from './rig.ts'
import { refusal } from './standIn.ts'

const answered = /Answer: Yes/
const dayMs = 86_400_000
const blocked = refusal(403, 'Forbidden: bot was blocked by the user')

/** The bounty of its one card is at work until `finish` is called, or the bot stops. */
async function atWork(prepare = (_gateway) => {}) {
  const made = await rig()
  const { telegram, gateway } = made
  const { promise, resolve: finish } = Promise.withResolvers<void>()
  gateway.work = async function* (signal) {
    yield { type: 'task', task: 1, aspect: 'When?' }
    await Promise.race([promise, signal.aborted || once(signal, 'abort')])
  }
  prepare(gateway)
  const message = await made.card()
  await telegram.taps(alice, message)
  await telegram.shows(/Task 1/)
  return { ...made, message, finish }
}

test('a paid card outlives the earlier answer that it offered', async () => {
  const bounty = `0x${'e'.repeat(64)}`
  const { folder, message, finish, idle } = await atWork((gateway) => {
    gateway.preview.earlier = { ...gateway.earlier, bounty, answers: [] }
  })
  expect(forgetCards(folder, { shown: { id: bounty } })).toBe(0)
  finish()
  await idle()
  expect(message.text).toMatch(answered)
})

test('nothing is sent for a card whose own bounty has been forgotten', async () => {
  const { telegram, gateway, folder, finish, idle } = await atWork()
  expect(forgetCards(folder, { shown: gateway.paid[0] })).toBe(1)
  finish()
  await idle()
  expect(telegram.messages).toHaveLength(1)
})

test('an answer waits while its user has blocked the bot', async () => {
  const { telegram, clock, message, finish, idle, kept, warnings } = await atWork()
  telegram.failNext('editMessageText', blocked)
  finish()
  await idle()
  expect([kept().length, warnings]).toEqual([1, [expect.stringMatching(/blocked by the user.*ounty 0x.* for a day/)]])
  clock.atMs += 60_000
  await idle()
  await idle()
  expect([message.text, kept()]).toEqual([expect.stringMatching(answered), []])
})

test.each([
  ['until the user is named again', 0, answered],
  ['for a day', dayMs + 1, /is at work/],
])('an answer waits %s, after a start that left its user out', async (_, laterMs, said) => {
  const { clock, message, finish, start, stop, idle, kept, warnings } = await atWork()
  async function restart(users) {
    await stop()
    await start({ users })
    await idle()
  }
  await restart([bob])
  finish()
  clock.atMs += laterMs
  await restart([bob])
  expect(message.text).not.toMatch(answered)
  await restart([alice])
  expect([message.text, kept()]).toEqual([expect.stringMatching(said), []])
  expect(warnings).toHaveLength(laterMs ? 2 : 1)
})

test('a post that fails once its money may have moved invites no second payment', async () => {
  const { telegram, gateway, card, idle } = await rig()
  const { ask, postedWith } = gateway
  gateway.ask = async (...given) => {
    await ask(...given)
    throw new Error('The chain is lost.')
  }
  gateway.postedWith = async (key) => {
    throw failure({ ...(await postedWith(key)), problem: 'The chain is lost.' })
  }
  const message = await card()
  await telegram.taps(alice, message)
  await idle()
  expect([message.text, message.buttons]).toEqual([expect.stringMatching(/may be in escrow, so do not send/), []])
})
