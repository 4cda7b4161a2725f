import { expect, onTestFinished, test } from 'vitest'
import { axlOverlay } from '../../../mesh/test/axlStandIn.ts'
import { meshSettingsSchema } from '../config/network.ts'
import { openMesh } from './ports.ts'

test('[mesh.axl] puts each node of a network on its own daemon, and leaves the embedded swarm alone', async () => {
  const overlay = axlOverlay()
  onTestFinished(overlay.close)
  const { api, routerPort, key } = await overlay.daemon('critic')
  const config = { mesh: meshSettingsSchema.parse({ axl: { critic: { api, routerPort } } }) }
  async function open(name, reach) {
    const mesh = await openMesh({ config, name, reach, bootstrap: [], identity: { seed: `0x${'11'.repeat(32)}` } })
    onTestFinished(mesh.stop)
    return mesh.self().id
  }
  expect(await open('critic', { listen: [] })).toBe(key)
  await expect(open('planner', { listen: [] })).rejects.toThrow('names no daemon for planner')
  expect(await open('critic')).toMatch(/^12D3/)
})
