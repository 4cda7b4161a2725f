import type { Parsed } from '../content.ts'
import type { BinaryFormat } from '../signature.ts'
import type { Markup } from '../text/recognise.ts'

export type Job =
  | { type: BinaryFormat | 'mailbox'; bytes: Uint8Array }
  | { type: Markup; text: string }
  | { type: 'email'; source: Uint8Array | string }
  | { type: 'thread'; text: string; isMarkdown: boolean }
  | { type: 'csv'; text: string; delimiter: string }

export type Reply = { parsed: Parsed } | { message: string; fix: string }
