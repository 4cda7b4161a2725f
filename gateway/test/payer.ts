import { createWalletClient, erc20Abi, http, publicActions } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'

/** Someone with a wallet of their own, on the node's local chain. */
export async function payerOn(node) {
  const account = privateKeyToAccount(generatePrivateKey())
  const { token, wallet } = await node.call('/swarm')
  // The chain gets a new port when it is started again.
  const client = async () =>
    createWalletClient({ account, transport: http((await node.call('/swarm')).rpcUrl), pollingInterval: 50 }).extend(
      publicActions,
    )
  const erc20 = { address: token.address, abi: erc20Abi, chain: null }
  return {
    account,
    client,
    balance: async () =>
      (await client()).readContract({ ...erc20, functionName: 'balanceOf', args: [account.address] }),
    async transfer(amount: bigint) {
      const chain = await client()
      const hash = await chain.writeContract({
        ...erc20,
        functionName: 'transfer',
        args: [wallet, amount],
        gas: 100_000n,
      })
      await chain.waitForTransactionReceipt({ hash })
      return hash
    },
    async sign(asked, transaction) {
      const { statement } = await node.call('/quotes', asked)
      return { transaction, signature: await account.signMessage({ message: statement + transaction }) }
    },
  }
}
