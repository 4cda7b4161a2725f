import { type AskOptions, openSwarm } from 'scholar-swarm'

const question = 'Did the Harrow bridge open in 1931?'
const options: AskOptions = { format: { type: 'bool' }, budget: '10' }

const swarm = await openSwarm({ docs: ['notes.md'], engine: 'lexical' })
try {
  const { warnings } = await swarm.previewAsk(question, options)
  if (warnings[0]) throw new Error(warnings[0].message)
  const { status, answer, agreed, panel, models, reused } = await swarm.ask(question, options)
  console.log(JSON.stringify({ status, answer, agreed, panel, models, reused }))
} finally {
  await swarm.close()
}
