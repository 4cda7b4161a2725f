import { readFileSync } from 'node:fs'
import type { z } from 'zod'

/** The rows of a JSON Lines file of evaluation data. */
export function readRows<Row>(path: string, schema: z.ZodType<Row>): Row[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => schema.parse(JSON.parse(line)))
}
