// Bundles that the first release made: one for each status of a bounty and of an ask, and each phase of a contest.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { verifyBundle } from '@scholar-swarm/sdk'
import { verifyContest } from '@scholar-swarm/sdk/contest'

const stored = JSON.parse(gunzipSync(readFileSync(new URL('../fixtures/v1/bundles.json.gz', import.meta.url))))

export const names = Object.keys(stored)

export function bundleOf(name) {
  return new Map(Object.entries(stored[name]).map(([path, text]) => [path, Buffer.from(text)]))
}

export const resultOf = (name) => JSON.parse(stored[name]['result.json'])

export const audit = (name, bundle = bundleOf(name)) =>
  name.startsWith('contest') ? verifyContest(bundle) : verifyBundle(bundle)
