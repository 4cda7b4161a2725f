import { DatabaseSync } from 'node:sqlite'
import { expect, test, vi } from 'vitest'
import { notes, question } from './node.ts'
import { payerOn } from './payer.ts'

const patiently = (check) => vi.waitFor(check, { timeout: 100_000, interval: 100 })

export function paymentTests(node) {
  let payer
  const repaid = (id) =>
    patiently(async () => {
      const { payment } = await node.call(`/bounties/${id}`)
      expect(payment.repaid).toBeDefined()
      return BigInt(payment.repaid.amount)
    })

  test('a transfer pays only for its sender, its question and its amount, once, and comes back if posting fails', async () => {
    payer = await payerOn(node)
    await node.call('/faucet', { address: payer.account.address })
    const before = await payer.balance()
    const asked = { question, budget: '7000000' }
    const transaction = await payer.transfer(7_000_000n)
    const post = async (body, payment) =>
      (await node.call('/bounties', { documents: [notes], ...body, payment })).error?.name
    const payment = await payer.sign(asked, transaction)
    const more = { ...asked, budget: '8000000' }

    expect(await post(asked, await (await payerOn(node)).sign(asked, transaction))).toBe('Gateway.PaymentRefused')
    expect(await post({ ...asked, question: 'Who designed it?' }, payment)).toBe('Gateway.PaymentRefused')
    expect(await post(more, await payer.sign(more, transaction))).toBe('Gateway.PaymentRefused')
    expect(await post(asked, await payer.sign(asked, `0x${'1'.repeat(64)}`))).toBe('Gateway.PaymentPending')

    expect(await post({ ...asked, documents: [{ name: 'empty.txt', text: '' }] }, payment)).toBe('Gateway.PostFailed')
    expect(await repaid(transaction)).toBe(7_000_000n)
    expect(await payer.balance()).toBe(before)
    expect(await post(asked, { ...payment, transaction: `0x${transaction.slice(2).toUpperCase()}` })).toBe(
      'Gateway.PaymentUsed',
    )
  })

  test('after a crash, timelines are kept, a running bounty goes on with its documents, and its payer is repaid once', async () => {
    const { items } = await node.call('/bounties')
    const finished = items.findLast(({ status }) => status === 'answered')
    const timeline = await node.events(finished.id)
    const before = await payer.balance()
    const { cap } = await node.call('/swarm')

    node.holdNext()
    // This is more than the node's own cap.
    const asked = { question, budget: '600000000' }
    const body = { ...asked, documents: [notes], payment: await payer.sign(asked, await payer.transfer(600_000_000n)) }
    const { id } = await node.call('/bounties', body, { 'idempotency-key': 'paid' })
    let heard = ''
    for await (const chunk of (await node.fetch(`/v1/bounties/${id}/events`)).body.pipeThrough(
      new TextDecoderStream(),
    )) {
      heard += chunk
      if (heard.includes('"award"')) break
    }
    expect((await node.call(`/bounties/${id}/result`)).error.name).toBe('Gateway.NotFinished')
    await node.stop('SIGKILL')

    // As if the crash had come between sending the earlier refund and writing that down.
    {
      using records = new DatabaseSync(`${node.box.home}/history/embedded/records.sqlite`)
      records.exec(`UPDATE records SET json = json_remove(json, '$.shown.payment.repaid')`)
    }
    await node.start()
    node.release()

    expect(await node.events(finished.id)).toEqual(timeline)
    expect((await node.call('/bounties', body, { 'idempotency-key': 'paid' })).id).toBe(id)
    const events = (await node.events(id)).map(({ event }) => event)
    expect(events.filter(({ type }) => type === 'posted')).toHaveLength(1)
    expect(events.at(-1)).toMatchObject({ type: 'ended', status: 'answered' })
    const refund = BigInt(events.at(-1).settlement.refund)
    expect(await repaid(id)).toBe(refund)
    for (const { id: earlier } of items.filter(({ payment }) => payment)) await repaid(earlier)
    expect(await payer.balance()).toBe(before - 600_000_000n + refund)
    expect((await node.call('/swarm')).cap).toEqual(cap)
  })
}
