import type { Parsed } from '../content.ts'

export type Job =
  | { type: 'pdf' | 'office'; bytes: Uint8Array }
  | { type: 'html' | 'markdown'; text: string }
  | { type: 'csv'; text: string; delimiter: string }

export type Reply = { parsed: Parsed } | { message: string; fix: string }
