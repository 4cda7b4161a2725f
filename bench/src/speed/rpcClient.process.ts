// One JSON-RPC client in a fresh process. It prints the CPU time of its first call and of each later one, in ms.
import { getHttpRpcClient, getWebSocketRpcClient } from 'viem/utils'
import { jsonRpc } from '../../../contracts/src/rpc/jsonRpc.ts'
import { socketRpc } from '../../../contracts/src/rpc/socketRpc.ts'

const calls = 1000
const body = { method: 'eth_blockNumber', params: [] }
const [client, url = ''] = process.argv.slice(2)
const isSocket = url.startsWith('ws')

async function open(): Promise<() => Promise<unknown>> {
  if (client === 'ours') {
    const rpc = isSocket ? socketRpc(url) : jsonRpc(url)
    return () => rpc.call(body.method)
  }
  if (isSocket) {
    const socket = await getWebSocketRpcClient(url, { keepAlive: false, reconnect: false })
    return () => socket.requestAsync({ body })
  }
  const http = getHttpRpcClient(url)
  return () => http.request({ body })
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

const before = cpuMs()
const call = await open()
await call()
const opened = cpuMs()
for (let done = 0; done < calls; done++) await call()
process.stdout.write(`${opened - before} ${(cpuMs() - opened) / calls}`, () => process.exit())
