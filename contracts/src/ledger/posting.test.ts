import { askId, authorizationFor, bountyId } from '@scholar-swarm/sdk'
import { privateKeyToAccount } from 'viem/accounts'
import { expect, test } from 'vitest'
import { askCastOf } from '../../test/askCast.ts'
import { actor, castOf } from '../../test/cast.ts'
import { call, sharedChain } from '../../test/chain.ts'

const chain = await sharedChain()
const { deployment, ledgerOf } = chain
const height = async () => Number(await chain.rpc.call('eth_blockNumber'))

const ReceiveWithAuthorization = ['address from', 'address to', 'uint256 value', 'uint256 validAfter']
  .concat('uint256 validBefore', 'bytes32 nonce')
  .map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] }))

/** Terms that a wallet with no gas money signs for, as a browser's does. */
async function funded({ withAsk = false, tokens = 60_000_000n } = {}) {
  const [cast, funder] = [castOf(deployment), actor()]
  await chain.fund([{ address: funder.address, tokens }])
  await chain.rpc.call('anvil_setBalance', [funder.address, '0x0'])
  const poster = await ledgerOf(cast.poster)
  const terms = cast.terms({ funder: funder.address, deadline: (await poster.now(call)) + 3600 })
  const id = bountyId(deployment, terms)
  const { domain, termsOf } = askCastOf(deployment, terms.poster)
  const ofBounty = { bounty: id, deadline: terms.deadline + terms.graceSeconds }
  const asked = termsOf({ panel: terms.critics, threshold: 1 }, ofBounty)
  const ask = withAsk ? { id: askId(domain, asked), registry: domain.registry, terms: asked, text: 'So?' } : undefined
  const validBefore = terms.deadline
  const signature = await privateKeyToAccount(funder.privateKey).signTypedData({
    domain: { name: 'Play USD', version: '1', chainId: deployment.chainId, verifyingContract: terms.token },
    types: { ReceiveWithAuthorization },
    primaryType: 'ReceiveWithAuthorization',
    message: { ...authorizationFor(deployment, terms, ask), validAfter: 0, validBefore },
  })
  const balance = () => poster.balance(terms.token, funder.address, call)
  return { cast, poster, terms, id, ask, balance, posting: { ...call, ask, authorization: { validBefore, signature } } }
}

test("one signature of a funder's posts a bounty, once, and the refund goes to the funder", async () => {
  const { cast, poster, terms, balance, posting } = await funded()
  await Promise.all([poster.post(terms, posting), poster.post(terms, posting)])
  expect(await balance()).toBe(10_000_000n)
  expect(await poster.bounties({ poster: terms.poster }, call)).toEqual([terms])
  await poster.settle(terms, [], cast.close(terms, []), call)
  expect(await balance()).toBe(60_000_000n)
})

test('a post that the funder did not sign for, or cannot pay, says so and takes nothing', async () => {
  const { poster, terms, balance, posting } = await funded()
  await expect(poster.post(terms, call)).rejects.toThrow('has not signed for these terms')
  await expect(poster.post({ ...terms, maxAwards: 9 }, posting)).rejects.toThrow('invalid signature')
  const authorization = { ...posting.authorization, signature: '0x12' }
  await expect(poster.post(terms, { ...call, authorization })).rejects.toThrow('malformed')
  await expect(poster.post({ ...terms, budget: 60_000_001n }, posting)).rejects.toThrow('has 60000000 base units')
  expect(await balance()).toBe(60_000_000n)
})

test('an ask and its bounty are posted in one transaction, and an early exit refunds both', async () => {
  const { cast, poster, terms, id, ask, balance, posting } = await funded({ withAsk: true })
  const critic = await ledgerOf(cast.critics[0])
  const before = await height()
  await poster.post(terms, posting)
  expect([await height(), await balance()]).toEqual([before + 1, 10_000_000n - ask.terms.fee])

  for (const write of [critic.object, poster.exit, poster.exit, critic.object, critic.object]) await write(terms, call)
  expect(await height()).toBe(before + 3)
  expect(await poster.escrow(id, call)).toEqual({ state: 'open', remaining: terms.budget })

  await poster.exit(terms, call)
  await expect(poster.refund(terms, call)).rejects.toThrow('Workers can claim from this bounty until')
  await chain.rpc.call('evm_increaseTime', [2 * terms.noticeSeconds])
  await chain.rpc.call('evm_mine')
  expect((await poster.escrow(id, call)).exitAt).toBeLessThanOrEqual(await poster.now(call))
  await poster.refund(terms, call)
  await poster.asks.refund(ask.terms, call)
  expect(await balance()).toBe(60_000_000n)
})
