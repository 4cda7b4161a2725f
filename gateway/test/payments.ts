import { globSync } from 'node:fs'
import { expect, test } from 'vitest'
import { notes, question } from './node.ts'
import { payerOn } from './payer.ts'

export function paymentTests(node) {
  // This is more than the node's own cap.
  const asked = { question, budget: '600000000', documents: [notes] }
  const refusal = async (body) => (await node.call('/bounties', body)).error?.name
  const count = async () => (await node.call('/bounties?limit=100')).items.length

  /** `spent()` is what has left the payer's wallet since, and fails if the node's own balance or cap has changed. */
  async function fundedPayer() {
    const payer = await payerOn(node)
    await node.call('/faucet', { address: payer.account.address })
    const { poster, cap } = await node.call('/swarm')
    const [before, nodes] = [await payer.balance(), await payer.balance(poster)]
    async function spent() {
      expect([await payer.balance(poster), (await node.call('/swarm')).cap]).toEqual([nodes, cap])
      return before - (await payer.balance())
    }
    return { ...payer, spent }
  }

  async function costOf(id) {
    const { status, settlement } = (await node.events(id)).at(-1).event
    expect(status).toBe('answered')
    return BigInt(settlement.budget) - BigInt(settlement.refund)
  }

  test('an invoice that is left or declined moves and keeps nothing, and a signature pays for no other', async () => {
    const [payer, other] = [await fundedPayer(), await payerOn(node)]
    const uploads = () => globSync(`${node.box.home}/gateway/*/serve/uploads/*`)
    const before = [await count(), uploads()]
    const invoice = await payer.invoice(asked)
    const payment = await payer.sign(invoice)
    const cheaper = { ...asked, budget: '7000000' }

    for (const wrong of [
      { ...asked, payment: await other.sign(invoice) },
      { ...asked, payment: { ...payment, signature: `0x${'0'.repeat(130)}` } },
      { ...asked, question: 'Who designed it?', payment },
      { ...asked, documents: [{ ...notes, text: 'It opened in 1932.' }], payment },
      { ...cheaper, payment: { ...payment, invoice: (await payer.invoice(cheaper)).id } },
    ])
      expect(await refusal(wrong)).toBe('Gateway.PaymentRefused')
    expect((await other.invoice(asked)).error.message).toContain('holds only 0.00 pUSD')
    const contract = { ...asked, payer: invoice.typedData.message.to }
    expect((await node.call('/invoices', contract)).error.name).toBe('Gateway.PaymentRefused')
    expect([await count(), uploads()]).toEqual(before)
    expect(await payer.spent()).toBe(0n)
  })

  test('two tabs and a reload pay once, and the escrow refunds the wallet itself', async () => {
    const payer = await fundedPayer()
    const before = await count()
    node.holdNext()
    const tabs = await Promise.all([payer.pay(asked), payer.pay(asked)])
    const [{ id, payer: named }, second] = await Promise.all(tabs.map((body) => node.call('/bounties', body)))
    expect([second.id, named]).toEqual([id, payer.account.address.toLowerCase()])
    expect(await payer.spent()).toBe(600_000_000n)
    // A reloaded page has forgotten its signature, and is asked for no other.
    expect(await payer.invoice(asked)).toEqual({ id })
    node.release()

    const cost = await costOf(id)
    expect((await node.call('/bounties', tabs[0])).id).toBe(id)
    expect([await payer.spent(), await count()]).toEqual([cost, before + 1])
    expect((await node.call(`/bounties/${id}/audit`)).sound).toBe(true)
  })

  test('after a crash, timelines are kept, a paid bounty goes on with its documents, and nothing is paid twice', async () => {
    const finished = (await node.call('/bounties')).items.findLast(({ status }) => status === 'answered')
    const timeline = await node.events(finished.id)
    const payer = await fundedPayer()
    const atThePrompt = await payer.pay({ ...asked, budget: '7000000' })
    const body = await payer.pay(asked)
    node.holdNext()
    const { id } = await node.call('/bounties', body)
    let heard = ''
    for await (const chunk of (await node.fetch(`/v1/bounties/${id}/events`)).body.pipeThrough(
      new TextDecoderStream(),
    )) {
      heard += chunk
      if (heard.includes('"award"')) break
    }
    expect((await node.call(`/bounties/${id}/result`)).error.name).toBe('Gateway.NotFinished')
    await node.stop('SIGKILL')
    await node.start()
    node.release()

    expect(await node.events(finished.id)).toEqual(timeline)
    expect(await refusal(atThePrompt)).toBe('Gateway.InvoiceLapsed')
    expect((await node.call('/bounties', body)).id).toBe(id)
    expect((await node.events(id)).filter(({ event }) => event.type === 'posted')).toHaveLength(1)
    const cost = await costOf(id)
    expect(await payer.spent()).toBe(cost)
  })
}
