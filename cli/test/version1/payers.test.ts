// fixtures/v1-payers was made by the first release, whose gateway took payers' budgets into its own wallet. Never make it
// again, or edit it. Each payer had 1,000 of play money, and has the key that is its number 64 times.
import { readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { unzipSync } from 'fflate'
import { encodeFunctionData, erc20Abi } from 'viem'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gatewayNode } from '../../../gateway/test/node.ts'
import { payerOn } from '../../../gateway/test/payer.ts'

const unspent = '0xec713a4e38a47453cea9922679d6a26a88b961a0d6fa4436548713be0e0cdf81'
const patiently = (check) => vi.waitFor(check, { timeout: 100_000, interval: 100 })

test("what the first release's gateway still owed is sent back, once", async () => {
  const node = gatewayNode()
  onTestFinished(node.box.dispose)
  node.box.write(unzipSync(readFileSync(new URL('../fixtures/v1-payers/home.zip', import.meta.url))))
  await node.start()
  // The first was repaid. The second's refund was in the node's wallet, the third's bounty was running, and the fourth
  // had closed the tab after its transfer.
  const payers = await Promise.all([1, 2, 3, 4].map((number) => payerOn(node, `0x${`${number}`.repeat(64)}`)))
  const [first, , , fourth] = payers
  const claim = async ({ account }, transaction) =>
    node.call('/old-transfers', {
      transaction,
      signature: await account.signMessage({ message: `Scholar Swarm: send back ${transaction}` }),
    })
  const repayments = async () => (await node.call('/bounties')).items.map(({ payment }) => payment.repaid?.amount)

  expect((await claim(first, unspent)).error.name).toBe('Gateway.PaymentRefused')
  await Promise.all([claim(fourth, unspent), claim(fourth, unspent)])
  await claim(first, (await node.call('/bounties')).items.at(-1).payment.transaction)
  await patiently(async () => expect(await repayments()).not.toContain(undefined))
  // What the third's agents are paid depends on whether its grace period has passed.
  const { refund } = (await node.call('/bounties')).items[1]
  expect(await repayments()).toEqual(['13000000', refund, '6877784', '5255484'])

  // As if a crash had come between sending each and writing that down.
  {
    using records = new DatabaseSync(`${node.box.home}/history/embedded/records.sqlite`)
    records.exec(`UPDATE records SET json = json_remove(json, '$.shown.payment.repaid')`)
  }
  await claim(fourth, unspent)
  await patiently(async () => expect(await repayments()).not.toContain(undefined))
  const balances = await Promise.all(payers.map(({ balance }) => balance()))
  expect(balances).toEqual([998_255_484n, 997_877_784n, 989_000_000n + BigInt(refund), 1_000_000_000n])

  const { token, poster: wallet } = await node.call('/swarm')
  const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [wallet, 5n] })
  const params = [{ from: fourth.account.address, to: token.address, data, gas: '0x20000' }]
  const gift = await fourth.chain.request({ method: 'eth_sendTransaction', params })
  await fourth.chain.waitForTransactionReceipt({ hash: gift })
  expect((await claim(fourth, gift)).error.message).toContain('before its upgrade')
})
