import { openSwarm } from 'scholar-swarm'

const swarm = await openSwarm({ docs: ['docs'], engine: 'lexical' })
try {
  const bounty = await swarm.post('How are researchers paid?', { budget: '20' })
  for await (const event of bounty.events) console.error(event.type)
  console.log((await bounty.finished).result.report.markdown)
} finally {
  await swarm.close()
}
