import { copyFileSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { loadConfig } from '../../../host/src/config/config.ts'
import { unlockKeystore } from '../../../host/src/keys/keystore.ts'
import { configuredNetwork, openMembership } from '../../../host/src/network/membership.ts'
import { invitationTo, readInvitationOrFile } from '../../../host/src/network/networkFile.ts'
import { addressOf, scratchHome, someNetwork } from '../../test/scratchHome.ts'
import { init } from './init.ts'

const invitation = invitationTo(someNetwork)

async function printedBy(flags) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  await init(flags)
  return log.mock.lastCall[0]
}

describe('init', () => {
  test('makes keys that only their owner can read, never prints them, and keeps them', async () => {
    const { home } = scratchHome()
    const printed = await printedBy({ join: invitation })
    const keystore = readFileSync(join(home, 'keystore.json'), 'utf8')
    const keys = unlockKeystore(home)
    for (const file of ['keystore.json', 'passphrase']) expect(statSync(join(home, file)).mode & 0o777).toBe(0o600)
    expect(printed).toContain(keys.address('researcher'))
    expect(printed).toContain('play money')
    expect(printed).not.toContain(readFileSync(join(home, 'passphrase'), 'utf8').trim())
    expect(printed + keystore).not.toContain(keys.identity('researcher').privateKey.slice(2))
    expect(keys.address('researcher')).not.toBe(keys.address('critic'))

    expect(await printedBy({ join: invitation })).toContain('Kept the keys')
    expect(readFileSync(join(home, 'keystore.json'), 'utf8')).toBe(keystore)
    expect(await configuredNetwork(await loadConfig())).toEqual(someNetwork)
  })

  test('a passphrase unlocks from a variable or a file, and a wrong or missing one does not', async () => {
    const { home, folder } = scratchHome()
    await printedBy({})
    const address = unlockKeystore(home).address('poster')
    renameSync(join(home, 'passphrase'), join(folder, 'moved'))
    expect(() => unlockKeystore(home)).toThrow('passphrase cannot be read')
    vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE_FILE', join(folder, 'moved'))
    expect(unlockKeystore(home).address('poster')).toBe(address)
    vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE', 'not the passphrase')
    expect(() => unlockKeystore(home)).toThrow('does not unlock')
  })

  test('with real money, no passphrase is made or used beside the keystore', async () => {
    const { home, folder } = scratchHome()
    const real = { join: invitationTo({ ...someNetwork, deployment: { ...someNetwork.deployment, chainId: 16661 } }) }
    await expect(init(real)).rejects.toThrow('kept outside the home')
    expect(existsSync(join(home, 'keystore.json'))).toBe(false)

    await printedBy({})
    const address = unlockKeystore(home).address('poster')
    await expect(init(real)).rejects.toThrow('beside the keystore')
    renameSync(join(home, 'passphrase'), join(home, 'renamed'))
    vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE_FILE', join(home, 'renamed'))
    await expect(init(real)).rejects.toThrow('beside the keystore')
    renameSync(join(home, 'renamed'), join(folder, 'moved'))
    vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE_FILE', join(folder, 'moved'))
    expect(await printedBy(real)).toContain(address)
    expect((await openMembership(await loadConfig())).wiring('critic').reach.hidesPrivate).toBe(true)

    copyFileSync(join(folder, 'moved'), join(home, 'passphrase'))
    await expect(openMembership(await loadConfig())).rejects.toThrow('beside the keystore')
  })

  test('leaves a keystore that it cannot read as it is', async () => {
    const { home } = scratchHome({ 'home/keystore.json': '{"version":2}' })
    await expect(init({})).rejects.toThrow('later release')
    expect(readFileSync(join(home, 'keystore.json'), 'utf8')).toBe('{"version":2}')
  })

  test("adds to the user's configuration, and changes nothing else in it", async () => {
    const own = '# mine\n[models]\nengine = "lexical"\n\n[node]\nconcurrency = 3\n'
    const { home } = scratchHome({ 'home/config.toml': own })
    await printedBy({ join: invitation, payout: addressOf(7) })
    await printedBy({ payout: addressOf(8) })
    expect(await loadConfig()).toMatchObject({
      models: { engine: 'lexical' },
      node: { concurrency: 3, payout: addressOf(8) },
      network: { file: 'network.json' },
    })
    expect(readFileSync(join(home, 'config.toml'), 'utf8')).toMatch(/^# mine\n/)
  })

  test('moves to another network only when forced', async () => {
    scratchHome()
    vi.stubEnv('SCHOLAR_SWARM_PASSPHRASE', 'kept somewhere else')
    const other = invitationTo({ ...someNetwork, deployment: { ...someNetwork.deployment, chainId: 16661 } })
    await printedBy({ join: invitation })
    await expect(init({ join: other })).rejects.toThrow('another network')
    expect(await printedBy({ join: other, force: true })).toContain('REAL')
  })

  test('takes an upgrade of its network freely, and goes back only when forced', async () => {
    scratchHome()
    const { factory, reputation, asks, contests } = someNetwork.deployment
    const previous = { factory, reputation, asks, contests }
    const deployment = { ...someNetwork.deployment, version: 2, factory: addressOf(9), bets: addressOf(9), previous }
    expect(await printedBy({ join: invitation })).toContain('contracts are of version 1')
    expect(await printedBy({ join: invitationTo({ ...someNetwork, deployment }) })).toContain('Next: scholar-swarm')
    await expect(init({ join: invitation })).rejects.toThrow('from before team was upgraded')
    expect((await configuredNetwork(await loadConfig())).deployment.version).toBe(2)
    expect(await printedBy({ join: invitation, force: true })).toContain('contracts are of version 1')
  })

  test('lists the nodes that have a name of their own, and says to restart nodes after a change', async () => {
    const { home } = scratchHome()
    await printedBy({ join: invitationTo({ ...someNetwork, deployment: { ...someNetwork.deployment, version: 2 } }) })
    using _ = (await openMembership(await loadConfig())).tryLock('researcher-second')
    const printed = await printedBy({})
    expect(printed).toContain(`researcher-second ${unlockKeystore(home).address('researcher-second')}`)
    expect(printed).not.toContain('restart')
    expect(await printedBy({ payout: addressOf(7) })).toContain('restart any node')
  })

  test("is named with the invitation's path in a home that hosts a devnet and has not joined it", async () => {
    const { home } = scratchHome({ 'home/devnet/invitation.txt': invitation })
    const fix = expect.stringContaining(`init --join "${join(home, 'devnet/invitation.txt')}"`)
    await expect(configuredNetwork({})).rejects.toMatchObject({ fix })
  })

  test('every example in the configuration that it writes is valid', async () => {
    const { home, write } = scratchHome()
    await printedBy({})
    const text = readFileSync(join(home, 'config.toml'), 'utf8')
    write({ 'home/config.toml': text.replace(/^# (?=\w+ = )/gm, '').replaceAll('0x…', addressOf(9)) })
    expect(await loadConfig()).toMatchObject({ node: { dailyCapUsd: 5, critics: [addressOf(9)] } })
  })
})

describe('an invitation', () => {
  test('survives being wrapped, quoted or saved in a file', async () => {
    const wrapped = `"${invitation.replace(/.{70}/g, '$&\r\n ')}"`
    const { folder } = scratchHome({
      saved: Buffer.from(`\uFEFF${wrapped}`, 'utf16le'),
      file: JSON.stringify(someNetwork),
    })
    for (const given of [wrapped, join(folder, 'saved'), join(folder, 'file')])
      expect(await readInvitationOrFile(given)).toEqual(someNetwork)
  })

  test.each([
    [invitation.slice(0, -9), 'cut short'],
    [invitation.replace('swarm1', 'swarm2'), 'version 2'],
    ['hello', 'neither an invitation nor a file'],
    [invitationTo({ ...someNetwork, bootstrap: ['/ip4/127.0.0.1'] }), "not a peer's address"],
  ])('is refused with its cause (%#)', async (given, cause) => {
    await expect(readInvitationOrFile(given)).rejects.toThrow(cause)
  })
})

test.each([
  ['[node]\nconcurency = 2', 'node.concurency is not a known key. Did you mean concurrency?'],
  ['[node]\ndaily_cap_usd = 2', 'Did you mean dailyCapUsd?'],
  ['[node]\nmargin = 2', 'Did you mean marginPercent?'],
  ['[netwrok]', 'Did you mean network?'],
  ['[models.critic]\nmodle = "x"', 'models.critic.modle is not a known key. Did you mean model?'],
  ['[models]\npayout = "x"', 'It belongs under [node].'],
  ['[poster]\nzzz = 1', 'The keys here are planner, critics, librarians, trustAnyone.'],
  ['[node]\npayout = "0x2D32c67e37c3225a2cf662dc1c10e12e9f1f1ba0"', 'node.payout: must be an address'],
])('the configuration %j is refused with advice', async (text, advice) => {
  scratchHome({ 'home/config.toml': text })
  await expect(loadConfig()).rejects.toThrow(advice)
})
