import { readFileSync } from 'node:fs'
import type { Engine } from '@scholar-swarm/sdk'
import type { z } from 'zod'

export function readRows<Row>(path: string, schema: z.ZodType<Row>): Row[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => schema.parse(JSON.parse(line)))
}

/** The engines that need no endpoint, unless one is named. */
export function enginesFor(only: Engine | undefined): Engine[] {
  return only ? [only] : ['lexical', 'local']
}
