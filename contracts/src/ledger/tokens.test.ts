import { bountyId } from '@scholar-swarm/sdk'
import { createWalletClient, getContract, http, parseSignature, publicActions } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { expect, test } from 'vitest'
import { actor, castOf, randomHash } from '../../test/cast.ts'
import { call, sharedChain } from '../../test/chain.ts'
import { quirkyTokenAbi, quirkyTokenCode } from '../../test/quirkyToken.generated.ts'
import { playTokenAbi } from '../abi.generated.ts'

const chain = await sharedChain()
const clientOf = ({ address }) =>
  createWalletClient({
    account: address,
    chain: { id: chain.deployment.chainId },
    transport: http(chain.rpcUrl),
  }).extend(publicActions)

async function withQuirkyToken() {
  const keys = castOf(chain.deployment)
  const poster = await chain.ledgerOf(keys.poster)
  const client = clientOf(keys.poster)
  const hash = await client.deployContract({ abi: quirkyTokenAbi, bytecode: quirkyTokenCode })
  const address = (await client.getTransactionReceipt({ hash })).contractAddress
  const token = getContract({ address, abi: quirkyTokenAbi, client })
  await token.write.mint([keys.poster.address, 50_000_000n])
  return { cast: keys, poster, token, terms: keys.terms({ token: address }) }
}

test('a token like USDT is approved and escrowed, and a blocked payee withdraws elsewhere', async () => {
  const { cast, poster, token, terms } = await withQuirkyToken()
  await token.write.approve([chain.deployment.factory, 1n])
  await token.write.setReturnsNothing([true])
  await token.write.refuse([cast.ben.address, 1])
  await poster.post(terms, call)
  const receipts = cast.goodWork(terms)
  await poster.settle(terms, receipts, cast.close(terms, receipts), call)

  const [ben, elsewhere] = [await chain.ledgerOf(cast.ben), actor().address]
  expect(await ben.credit(terms.token, cast.ben.address, call)).toBe(5_000_000n)
  await expect(ben.withdraw(terms.token, cast.ben.address, call)).rejects.toThrow(/blocked/)
  await ben.withdraw(terms.token, elsewhere, call)
  expect(await ben.balance(terms.token, elsewhere, call)).toBe(5_000_000n)
})

test('a token that takes a fee on transfer is refused', async () => {
  const { poster, token, terms } = await withQuirkyToken()
  await token.write.setFee([5n])
  await expect(poster.post(terms, call)).rejects.toMatchObject({
    name: 'Chain.InexactTransfer',
    fix: 'Use a token that takes no fee on transfer. Nothing has been escrowed.',
  })
  expect((await poster.escrow(bountyId(chain.deployment, terms), call)).state).toBe('unknown')
})

test('the play token takes an EIP-3009 authorization once', async () => {
  const [payer, seller] = [actor(), actor()]
  await chain.fund([{ address: payer.address, tokens: 100n }, seller])
  const token = getContract({ address: chain.deployment.token, abi: playTokenAbi, client: clientOf(seller) })
  const message = {
    from: payer.address,
    to: seller.address,
    value: 40n,
    validAfter: 0n,
    validBefore: 2n ** 40n,
    nonce: randomHash(),
  }
  const kinds = ['address', 'address', 'uint256', 'uint256', 'uint256', 'bytes32']
  const signature = await privateKeyToAccount(payer.privateKey).signTypedData({
    domain: { name: 'Play USD', version: '1', chainId: chain.deployment.chainId, verifyingContract: token.address },
    types: { TransferWithAuthorization: Object.keys(message).map((name, i) => ({ name, type: kinds[i] })) },
    primaryType: 'TransferWithAuthorization',
    message,
  })
  const { v, r, s } = parseSignature(signature)
  const args = (changes = {}) => [...Object.values({ ...message, ...changes }), v, r, s]
  await expect(token.simulate.transferWithAuthorization(args({ value: 41n }))).rejects.toThrow(/invalid signature/)
  await token.write.transferWithAuthorization(args())
  await expect(token.simulate.transferWithAuthorization(args())).rejects.toThrow(/authorization is used/)
  expect(await token.read.balanceOf([seller.address])).toBe(40n)
})
