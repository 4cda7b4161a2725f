import type { Document } from '@scholar-swarm/sdk/report'

export type Job = { document: Document; format: 'docx' | 'pdf'; cacheFolder: string }

export type Reply = { doing: string } | { bytes: Uint8Array } | { problem: string; fix?: string }
