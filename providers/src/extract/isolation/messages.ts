import type { Parsed } from '../content.ts'
import type { Marked } from '../marking/markPages.ts'
import type { Scan } from '../ocr/scan.ts'
import type { Recognised } from '../pdf/pdf.ts'
import type { BinaryFormat } from '../signature.ts'
import type { Markup } from '../text/recognise.ts'

export type Job =
  | { type: BinaryFormat | 'mailbox'; bytes: Uint8Array; recognised?: Recognised }
  | { type: Markup; text: string }
  | { type: 'email'; source: Uint8Array | string }
  | { type: 'thread'; text: string; isMarkdown: boolean }
  | { type: 'csv'; text: string; delimiter: string }

export type Reply<Result = Parsed | Scan | Marked> = { parsed: Result } | { message: string; fix: string }
