import { apiLimits } from '@scholar-swarm/sdk/api'
import { expect, test } from 'vitest'
import { invoicesOf } from './invoices.ts'

const payer = `0x${'1'.repeat(40)}`

function desk({ domain = {}, durationSeconds = 7200 } = {}) {
  const swarm = { token: { symbol: 'USDT' }, chain: { ledger: { balance: async () => 1n } } }
  const accounts = { authorizationDomain: async () => domain, codeOf: async () => '0x' }
  const invoices = invoicesOf({ swarm, accounts })
  const request = { funder: payer, datedAt: 0, durationSeconds }
  const issue = (asked) => invoices.issue(asked, payer, 1n, async () => ({ bounty: asked, request, transfer: {} }))
  return { ...invoices, issue }
}

test('only so many invoices await a signature', async () => {
  const { issue, close } = desk()
  for (let at = 0; at < apiLimits.invoices; at++) await issue(`0x${at}`)
  await expect(issue('0xa')).rejects.toThrow('256 invoices await a signature.')
  expect((await issue('0x0')).id).toBe('0x0')
  close('0x0')
  expect((await issue('0xa')).id).toBe('0xa')
})

test('an invoice whose time is up cannot be paid', async () => {
  const { issue, signedTerms } = desk({ durationSeconds: -2 })
  await issue('0xa')
  await expect(signedTerms({ invoice: '0xa' }, '0xa')).rejects.toMatchObject({ name: 'Gateway.InvoiceLapsed' })
})

test('a token without EIP-3009 is named before anything is signed', async () => {
  await expect(desk({ domain: null }).issue('0xa')).rejects.toThrow('USDT takes no signed transfers')
})
