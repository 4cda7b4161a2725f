import { messageOf, SwarmError } from '@scholar-swarm/sdk'
import type { Job, Reply } from './job.ts'

const reply = (message: Reply) => void process.send?.(message)

process.on('disconnect', () => process.exit())
process.on('message', async ({ document, format, cacheFolder }: Job) => {
  try {
    const render = format === 'pdf' ? (await import('./pdf.ts')).renderPdf : (await import('./word.ts')).renderWord
    reply({ bytes: await render(document, { cacheFolder, env: process.env, onProgress: (doing) => reply({ doing }) }) })
  } catch (error) {
    reply({ problem: messageOf(error), fix: error instanceof SwarmError ? error.fix : undefined })
  }
})
